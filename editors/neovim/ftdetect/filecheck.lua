-- Neovim guesses these from the first lines, which in a test are often all comments.

--- The given type for a test. Any other file with that ending keeps Neovim's own guess.
--- @param filetype string
local function if_test(filetype)
  --- @param bufnr integer
  return function(_, bufnr)
    return bufnr and require('filecheck.detection').is_test(bufnr) and filetype or nil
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
    -- No server attaches to a buffer without a type. A script gets one later, by its first line.
    ['..*'] = {
      function(path, bufnr)
        local is_script = bufnr and vim.startswith(vim.fn.getbufoneline(bufnr, 1), '#!')
        return not is_script and if_test('filecheck')(path, bufnr) or nil
      end,
      { priority = -math.huge },
    },
  },
})
