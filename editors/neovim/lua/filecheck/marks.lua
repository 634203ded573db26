-- Draws what matched in an output, and the lines that belong to the one at the cursor.
local M = {}

local api = vim.api
local matched = api.nvim_create_namespace('filecheck.matches')
local current = api.nvim_create_namespace('filecheck.current')

--- @class filecheck.Match
--- @field range lsp.Range
--- @field failed boolean
--- @field captures {name: string, range: lsp.Range}[]

--- @param bufnr integer
--- @param position lsp.Position
--- @return integer
function M.byte_column(bufnr, position)
  local line = api.nvim_buf_get_lines(bufnr, position.line, position.line + 1, false)[1] or ''
  return vim.str_byteindex(line, 'utf-16', position.character, false)
end

--- @param bufnr integer
--- @param range lsp.Range
--- @param group string
--- @param priority integer
local function mark(bufnr, range, group, priority)
  api.nvim_buf_set_extmark(bufnr, matched, range.start.line, M.byte_column(bufnr, range.start), {
    end_row = range['end'].line,
    end_col = M.byte_column(bufnr, range['end']),
    hl_group = group,
    priority = vim.hl.priorities.user + priority,
    strict = false,
  })
end

--- @param bufnr integer
--- @param matches filecheck.Match[]
function M.draw_matches(bufnr, matches)
  api.nvim_buf_clear_namespace(bufnr, matched, 0, -1)
  for _, match in ipairs(matches) do
    mark(bufnr, match.range, match.failed and 'FileCheckFailedMatch' or 'FileCheckMatch', 0)
    for _, capture in ipairs(match.captures) do
      mark(bufnr, capture.range, 'FileCheckCapture', 2)
    end
  end
end

--- @param bufnr integer
--- @param ranges lsp.Range[]
function M.draw_current(bufnr, ranges)
  api.nvim_buf_clear_namespace(bufnr, current, 0, -1)
  for _, range in ipairs(ranges) do
    api.nvim_buf_set_extmark(bufnr, current, range.start.line, 0, {
      end_row = range['end'].line + 1,
      hl_group = 'FileCheckCurrent',
      hl_eol = true,
      priority = vim.hl.priorities.user + 1,
      strict = false,
    })
  end
end

return M
