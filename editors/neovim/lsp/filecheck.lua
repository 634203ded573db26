local buffer = require('filecheck.buffer')

--- @type vim.lsp.Config
return {
  cmd = { require('filecheck.paths').server(), '--stdio' },
  filetypes = {
    'c', 'cpp', 'cuda', 'objc', 'objcpp', 'opencl', 'hlsl', 'rust', 'swift', 'sil', 'fortran',
    'llvm', 'mlir', 'mir', 'tablegen', 'asm', 'filecheck', 'filecheck_output',
  },
  -- Without a call of on_dir nothing attaches, so files without directives cost nothing.
  root_dir = function(bufnr, on_dir)
    if buffer.is_output(bufnr) then
      on_dir(nil)
    elseif buffer.holds_directive(bufnr) then
      on_dir(vim.fs.root(bufnr, { '.filecheck-lsp.json', '.git' }))
    end
  end,
  -- One server for all projects: it finds the settings of each test from the test's own path.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  handlers = {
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
