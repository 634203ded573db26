-- Shows a call's output beside its test, and keeps the two in step.
local M = {}

local api = vim.api
local buffer = require('filecheck.buffer')
local marks = require('filecheck.marks')

--- The call that reads each output, by the output's buffer.
--- @type table<integer, {test: integer, call: integer}>
local readers = {}

--- Marks the lines on screen and a margin: a large output has too many to mark them all.
--- @param output integer
local function mark(output)
  local reader, window = readers[output], vim.fn.bufwinid(output)
  if not reader or window == -1 then
    return
  end
  local range = {
    start = { line = math.max(vim.fn.line('w0', window) - 100, 0), character = 0 },
    ['end'] = { line = vim.fn.line('w$', window) + 100, character = 0 },
  }
  local params = { call = reader.call, range = range }
  buffer.request(reader.test, 'filecheck/output', params, function(answer)
    if api.nvim_buf_is_loaded(output) then
      marks.draw_matches(output, answer and answer.matches or {})
    end
  end)
end

--- @param window integer
--- @param position lsp.Position
local function move_cursor(window, position)
  local bufnr = api.nvim_win_get_buf(window)
  local row = math.min(position.line + 1, api.nvim_buf_line_count(bufnr))
  api.nvim_win_set_cursor(window, { row, marks.byte_column(bufnr, position) })
end

--- Lights up and scrolls to what belongs, on the other side, to the line at the cursor.
local function follow()
  local bufnr = api.nvim_get_current_buf()
  local others = {}
  for output, reader in pairs(readers) do
    local other = bufnr == reader.test and output or bufnr == output and reader.test
    if other and vim.fn.bufwinid(other) ~= -1 then
      table.insert(others, other)
    end
  end
  if #others == 0 then
    return
  end
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  if not readers[bufnr] then
    -- A directive runs to the end of its line, wherever it starts.
    params.position.character = vim.str_utfindex(api.nvim_get_current_line(), 'utf-16')
  end
  buffer.request(bufnr, 'textDocument/implementation', params, function(places)
    if bufnr ~= api.nvim_get_current_buf() then
      return
    end
    marks.draw_current(bufnr, {})
    for _, other in ipairs(vim.tbl_filter(api.nvim_buf_is_loaded, others)) do
      local ranges = {}
      for _, place in ipairs(places or {}) do
        if vim.uri_to_bufnr(place.uri) == other then
          table.insert(ranges, place.range)
        end
      end
      marks.draw_current(other, ranges)
      if ranges[1] and vim.fn.bufwinid(other) ~= -1 then
        move_cursor(vim.fn.bufwinid(other), ranges[1].start)
      end
    end
  end)
end

--- Finds which outputs in the windows are the test's, however they were opened, and marks them.
--- @param test integer
local function refresh(test)
  local shown = vim.tbl_filter(buffer.is_output, vim.fn.tabpagebuflist())
  if #shown == 0 then
    return
  end
  buffer.request(test, 'filecheck/calls', {}, function(answer)
    for _, call in ipairs(answer and answer.calls or {}) do
      local output = call.outputUri and vim.uri_to_bufnr(call.outputUri)
      if vim.list_contains(shown, output) and api.nvim_buf_is_loaded(output) then
        vim.cmd.checktime({ args = { tostring(output) }, mods = { silent = true } })
        readers[output] = { test = test, call = call.call }
        mark(output)
      end
    end
    follow()
  end)
end

local group = api.nvim_create_augroup('filecheck.output', {})
api.nvim_create_autocmd('CursorMoved', { group = group, callback = follow })
api.nvim_create_autocmd('WinScrolled', {
  group = group,
  callback = function()
    vim.iter(pairs(readers)):each(mark)
  end,
})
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
    readers[event.buf] = nil
  end,
})

--- @param bufnr integer an output file
function M.attach(bufnr)
  for option, value in pairs({ autoread = true, modifiable = false, bufhidden = 'wipe' }) do
    vim.bo[bufnr][option] = value
  end
  if vim.startswith(vim.fn.getbufoneline(bufnr, 1), '; ModuleID') then
    vim.bo[bufnr].syntax = 'llvm'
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
  return readers[bufnr] and readers[bufnr].test
end

--- @param test integer
--- @param target {call?: integer, position?: lsp.Position}
function M.show(test, target)
  target = vim.tbl_extend('force', target, { show = false })
  buffer.execute(test, 'filecheck.showOutput', target, function(location)
    if not location then
      return -- The server has told the user why.
    end
    local output = vim.uri_to_bufnr(location.uri)
    local window = vim.iter(api.nvim_tabpage_list_wins(0)):find(function(candidate)
      return buffer.is_output(api.nvim_win_get_buf(candidate))
    end)
    if window then
      api.nvim_win_set_buf(window, output)
    else
      window = api.nvim_open_win(output, false, { split = 'right' })
      vim.wo[window][0].wrap = false
    end
    move_cursor(window, location.range.start)
  end)
end

return M
