-- Helpers for the tests, which run in a real Neovim on a copy of the fixtures.
local M = { trusted = vim.fn.tempname(), passed = 0, failed = 0 }

local fixtures = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h') .. '/fixtures'
vim.fn.mkdir(M.trusted)

--- Copies the fixtures to a new folder, and enters it.
function M.enter_project(folder)
  assert(vim.system({ 'cp', '-R', fixtures, folder }):wait().code == 0)
  vim.fn.chdir(folder)
  local marker = vim.fn.readfile('marker.test')
  marker[1] = marker[1]:gsub('@FOLDER@', folder)
  vim.fn.writefile(marker, 'marker.test')
end

function M.test(name, body)
  if not name:find(arg[1] or '', 1, true) then
    return
  end
  M.enter_project(('%s/project %d'):format(M.trusted, M.passed + M.failed))
  local select, input, notify = vim.ui.select, vim.ui.input, vim.notify
  local ok, failure = xpcall(body, debug.traceback)
  io.write(('\n%s %s\n%s'):format(ok and 'ok  ' or 'FAIL', name, ok and '' or failure .. '\n'))
  local count = ok and 'passed' or 'failed'
  M[count] = M[count] + 1
  vim.ui.select, vim.ui.input, vim.notify = select, input, notify
  vim.cmd('silent! only! | silent! %bwipeout!')
end

--- Waits for `probe` to return a true value, and returns it.
function M.wait(what, probe)
  local value
  assert(vim.wait(30000, function()
    value = probe()
    return value and true or false
  end, 20), 'Timed out waiting for ' .. what)
  return value
end

function M.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, found %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.contains(text, part)
  assert(text:find(part, 1, true), ('%q is not in %q'):format(part, text))
end

function M.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

--- Waits until the server is idle on the current text, and returns the status line.
function M.settle()
  M.wait('the server to be idle', function()
    local status = vim.b.filecheck_status
    local version = vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()]
    return status and status.state == 'idle' and status.version == version
  end)
  return require('filecheck').status()
end

function M.wait_status(text)
  M.wait(text, function()
    return require('filecheck').status() == text
  end)
end

function M.open(name)
  vim.cmd.edit(name)
  return M.settle()
end

function M.wait_client(name)
  return M.wait(name, function()
    return vim.lsp.get_clients({ bufnr = 0, name = name })[1]
  end)
end

--- Puts the cursor on the first occurrence of `text` in a line, counted from 1.
function M.go(line, text)
  local column = assert(vim.fn.getline(line):find(text, 1, true), text .. ' is not in the line')
  vim.api.nvim_win_set_cursor(0, { line, column - 1 })
  vim.api.nvim_exec_autocmds('CursorMoved', {})
end

function M.text(bufnr)
  return table.concat(vim.api.nvim_buf_get_lines(bufnr or 0, 0, -1, false), '\n')
end

--- The text of the window that `K` opens.
function M.hover()
  vim.lsp.buf.hover()
  local window = M.wait('a hover', function()
    local preview = vim.b.lsp_floating_preview
    return preview and vim.api.nvim_win_is_valid(preview) and preview
  end)
  local text = M.text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

function M.error_lines()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.lnum + 1
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }))
end

return M
