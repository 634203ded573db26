-- Tells a test by what it holds. tests/editors/detection.json has the cases that every editor's
-- copy of this rule must agree on.
local M = {}

--- Past this, a large file that is no test would be slow to open.
local lines_to_search = 10000

local suffixed = [[\a%(\w|-)*-%(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+)]]
local colon = [[%(\{LITERAL\})?:]]
local unquoted = [[^[^"'`]*]]
local comment = unquoted .. [[%(//|/\*|[;#!@]|--)\s*]]

local directive = vim.regex([[\v\C]] .. table.concat({
  comment .. [[%(RUN|CHECK%(\w|-)*|]] .. suffixed .. ')' .. colon,
  comment .. [[%(TODO|FIXME|NOTE|XXX)@!\u[A-Z0-9_-]*: .*%(\[\[|\{\{)]],
  -- Outside a comment, such a word may as well be a label or a key.
  [[^[ \t*]*%(CHECK%(-%(\w|-)+)?|]] .. suffixed .. ')' .. colon .. [[\s*\S]],
  unquoted .. [[<RUN:.*%(\%[a-zA-Z{]|FileCheck)]],
}, '|'))

--- The start of quoted text: a patch, lit's log, a code block, or a program's long string.
local quotations = {
  '^@@ %-%d', 'RUN: at line %d', '^```',
  '[=(,]%s*%w?"""\\?$', "[=(,]%s*%w?'''\\?$", '%f[%w]R"%w*%($',
}

--- Whether a directive comes before any quotation. Manuals only ever quote.
--- @param bufnr integer
--- @return boolean
function M.is_test(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  if name:match('%.md$') or name:match('%.rst$') then
    return false
  end
  for _, line in ipairs(vim.api.nvim_buf_get_lines(bufnr, 0, lines_to_search, false)) do
    -- Vim's regexes are slow, and would take a NUL for a blob.
    local start = line:sub(1, 500):gsub('%z', ' ')
    for _, quotation in ipairs(quotations) do
      if start:find(quotation) then
        return false
      end
    end
    if start:find('[%u%d}]:') and directive:match_str(start) then
      return true
    end
  end
  return false
end

return M
