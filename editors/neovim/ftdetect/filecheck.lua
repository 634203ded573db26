-- Neovim guesses these from the first lines, which in a test are often all comments.

--- The given type for a test. Any other file with that ending keeps Neovim's own guess.
--- @param filetype string
local function if_test(filetype)
  --- @param bufnr integer
  return function(_, bufnr)
    return bufnr and require('filecheck.buffer').holds_directive(bufnr) and filetype or nil
  end
end

vim.filetype.add({
  extension = {
    ll = 'llvm',
    mir = 'mir',
    ['filecheck-output'] = 'filecheck_output',
  },
  pattern = {
    ['.*%.m'] = if_test('objc'),
    ['.*%.mm'] = if_test('objcpp'),
    ['.*%.inc'] = if_test('cpp'),
    ['.*%.test'] = if_test('filecheck'),
  },
})
