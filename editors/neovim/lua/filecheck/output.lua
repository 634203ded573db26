-- Shows a call's output beside its test, and keeps the two in step.
local M = {}

local api = vim.api
local buffer = require('filecheck.buffer')
local marks = require('filecheck.marks')

--- By the output's buffer.
--- @type table<integer, {test: integer, matches: filecheck.Match[]}>
local outputs = {}

--- @param window integer
--- @param position lsp.Position
local function move_cursor(window, position)
  local bufnr = api.nvim_win_get_buf(window)
  local row = math.min(position.line + 1, api.nvim_buf_line_count(bufnr))
  api.nvim_win_set_cursor(window, { row, marks.byte_column(bufnr, position) })
end

--- Lights up and scrolls to the `to` side of each match whose `from` side is at the cursor.
--- @param other integer the buffer of the `to` side
--- @param matches filecheck.Match[]
--- @param from 'directive'|'range'
--- @param to 'directive'|'range'
local function follow_into(other, matches, from, to)
  local line = api.nvim_win_get_cursor(0)[1] - 1
  local ranges = {}
  for _, match in ipairs(matches) do
    if match[from].start.line <= line and line <= match[from]['end'].line then
      table.insert(ranges, match[to])
    end
  end
  marks.draw_current(0, {})
  marks.draw_current(other, ranges)
  local window = vim.fn.bufwinid(other)
  if ranges[1] and window ~= -1 then
    move_cursor(window, ranges[1].start)
  end
end

local function follow()
  local bufnr = api.nvim_get_current_buf()
  for output, pair in pairs(outputs) do
    if bufnr == pair.test then
      follow_into(output, pair.matches, 'directive', 'range')
    elseif bufnr == output and api.nvim_buf_is_loaded(pair.test) then
      follow_into(pair.test, pair.matches, 'range', 'directive')
    end
  end
end

--- Marks anew each output of the test that is in a window, however it was opened.
--- @param test integer
local function refresh(test)
  local shown = {}
  for _, window in ipairs(api.nvim_list_wins()) do
    local bufnr = api.nvim_win_get_buf(window)
    if buffer.is_output(bufnr) then
      shown[api.nvim_buf_get_name(bufnr)] = bufnr
    end
  end
  if vim.tbl_isempty(shown) then
    return
  end
  buffer.request(test, 'filecheck/calls', {}, function(answer)
    for _, call in ipairs(answer.calls) do
      local output = call.outputUri and shown[vim.fn.resolve(vim.uri_to_fname(call.outputUri))]
      if output then
        buffer.request(test, 'filecheck/output', { call = call.call }, function(result)
          if api.nvim_buf_is_loaded(output) then
            vim.cmd.checktime({ args = { tostring(output) }, mods = { silent = true } })
            outputs[output] = { test = test, matches = result.matches }
            marks.draw_matches(output, result.matches)
            follow()
          end
        end)
      end
    end
  end)
end

local group = api.nvim_create_augroup('filecheck.output', {})
api.nvim_create_autocmd('CursorMoved', { group = group, callback = follow })
api.nvim_create_autocmd('User', {
  group = group,
  pattern = 'FileCheckStatus',
  callback = function(event)
    refresh(event.data.buf)
  end,
})
api.nvim_create_autocmd('BufWipeout', {
  group = group,
  callback = function(event)
    outputs[event.buf] = nil
  end,
})

--- @param bufnr integer an output file
function M.attach(bufnr)
  for option, value in pairs({ autoread = true, modifiable = false, bufhidden = 'wipe' }) do
    vim.bo[bufnr][option] = value
  end
  for test in pairs(assert(buffer.client(bufnr)).attached_buffers) do
    if not buffer.is_output(test) then
      refresh(test)
    end
  end
end

--- @param bufnr integer
--- @return integer? test the test that reads the output in this buffer
function M.test_of(bufnr)
  return outputs[bufnr] and outputs[bufnr].test
end

--- @param test integer
--- @param target {call?: integer, position?: lsp.Position}
function M.show(test, target)
  target = vim.tbl_extend('force', target, { show = false })
  buffer.execute(test, 'filecheck.showOutput', target, function(location)
    if not location then
      return vim.notify('FileCheck: there is no output yet. Try :FileCheck run')
    end
    local output = vim.uri_to_bufnr(location.uri)
    local window = vim.iter(api.nvim_tabpage_list_wins(0)):find(function(candidate)
      return buffer.is_output(api.nvim_win_get_buf(candidate))
    end)
    if window then
      api.nvim_win_set_buf(window, output)
    else
      window = api.nvim_open_win(output, false, { split = 'right' })
    end
    move_cursor(window, location.range.start)
  end)
end

return M
