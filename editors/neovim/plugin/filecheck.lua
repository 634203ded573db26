if vim.g.loaded_filecheck then
  return
end
vim.g.loaded_filecheck = true

if vim.fn.has('nvim-0.11.2') == 0 then
  vim.notify('The filecheck plugin needs Neovim 0.11.2 or newer.', vim.log.levels.WARN)
  return
end

require('filecheck.highlight').setup()

vim.api.nvim_create_user_command('FileCheck', function(command)
  require('filecheck.commands').run(command.args)
end, {
  nargs = '?',
  desc = 'Act on the FileCheck test in this buffer',
  complete = function(start, line)
    if line:find('%sreview%s') then
      return vim.fn.getcompletion(start, 'dir')
    end
    return require('filecheck.commands').complete(start)
  end,
})

local group = vim.api.nvim_create_augroup('filecheck', {})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if not client or client.name ~= 'filecheck' then
      return
    end
    if require('filecheck.buffer').is_output(event.buf) then
      require('filecheck.output').attach(event.buf)
    else
      require('filecheck.saving').report_reasons(client)
      require('filecheck.highlight').start(event.buf)
    end
  end,
})

-- A new file becomes a test when its first directive is saved.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  callback = function(event)
    if
      not vim.lsp.is_enabled('filecheck')
      or require('filecheck.buffer').client(event.buf)
      or not require('filecheck.detection').is_test(event.buf)
    then
      return
    elseif vim.bo[event.buf].filetype == '' then
      vim.bo[event.buf].filetype = 'filecheck'
    else
      vim.lsp.enable('filecheck')
    end
  end,
})

vim.lsp.enable('filecheck')
