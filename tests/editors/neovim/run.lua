-- Usage: nvim --clean --headless -l tests/editors/neovim/run.lua [PART_OF_A_TEST_NAME]
local here = vim.fn.fnamemodify(arg[0], ':p:h')
local scratch = vim.fn.tempname()
vim.env.XDG_CACHE_HOME = scratch .. '/cache'
vim.env.XDG_CONFIG_HOME = scratch .. '/config'
vim.env.XDG_STATE_HOME = scratch .. '/state'
vim.o.swapfile = false
vim.o.showmode = false
package.path = here .. '/?.lua;' .. package.path
local harness = require('harness')

vim.opt.runtimepath:prepend(vim.fs.normalize(here .. '/../../../editors/neovim'))
vim.cmd('runtime! plugin/filecheck.lua ftdetect/filecheck.lua')
vim.lsp.config('filecheck', {
  init_options = { trustedFolders = { harness.trusted }, toolPaths = { 'tools' } },
})
vim.lsp.config('clangd', { cmd = { 'clangd' }, filetypes = { 'c' } })
vim.lsp.enable('clangd')

for _, file in ipairs(vim.fn.glob(here .. '/*_test.lua', false, true)) do
  dofile(file)
end

for _, client in ipairs(vim.lsp.get_clients()) do
  client:stop()
end
io.write(('neovim: %d passed, %d failed\n'):format(harness.passed, harness.failed))
vim.cmd.cquit({ count = (harness.failed == 0 and harness.passed > 0) and 0 or 1 })
