local buffer = require('filecheck.buffer')
local projects = require('filecheck.projects')

--- @type vim.lsp.Config
return {
  cmd = { require('filecheck.paths').server(), '--stdio' },
  -- A test may be of any type. Without a call of on_dir nothing attaches.
  root_dir = function(bufnr, on_dir)
    if buffer.is_output(bufnr) then
      on_dir(nil)
    elseif require('filecheck.detection').is_test(bufnr) then
      on_dir(projects.root_of(bufnr))
    end
  end,
  on_init = projects.announce,
  reuse_client = function(client, config)
    local reuses = client.name == config.name and not client:is_stopped()
    if reuses and client.initialized then
      projects.announce(client)
    end
    return reuses
  end,
  capabilities = { experimental = { filecheck = { clipboard = true } } },
  handlers = {
    ['filecheck/copy'] = function(_, copy)
      vim.fn.setreg('"', copy.text)
      if vim.fn.has('clipboard') == 1 then
        vim.fn.setreg('+', copy.text)
      end
      vim.notify('FileCheck: copied the command')
    end,
    ['filecheck/status'] = function(_, status)
      require('filecheck.status').update(status)
    end,
  },
  commands = {
    ['filecheck.showOutput'] = function(command, context)
      require('filecheck.output').show(context.bufnr, command.arguments[1])
    end,
  },
}
