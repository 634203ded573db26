-- Colours directives with the tree-sitter grammar.
local M = {}

--- @return boolean? loaded
--- @return string? reason
function M.load_parser()
  return vim.treesitter.language.add('filecheck', { path = require('filecheck.paths').parser() })
end

function M.setup()
  M.load_parser()
  for group, link in pairs({
    FileCheckMatch = 'DiffAdd',
    FileCheckFailedMatch = 'DiagnosticUnderlineError',
    FileCheckCapture = 'Search',
    FileCheckCurrent = 'Visual',
  }) do
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
  end
end

--- Where tree-sitter colours the host language, the injection queries do the work. Elsewhere the
--- grammar reads the whole file, on top of the syntax script.
--- @param bufnr integer
function M.start(bufnr)
  if not vim.treesitter.highlighter.active[bufnr] and M.load_parser() then
    local syntax = vim.bo[bufnr].syntax
    vim.treesitter.start(bufnr, 'filecheck')
    vim.bo[bufnr].syntax = syntax
  end
end

return M
