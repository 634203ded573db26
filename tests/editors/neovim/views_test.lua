-- Colours, the output window, and the other commands.
local t = require('harness')

local function output_window()
  return t.wait('the output', function()
    return vim.iter(vim.api.nvim_list_wins()):find(function(window)
      return vim.bo[vim.api.nvim_win_get_buf(window)].filetype == 'filecheck_output'
    end)
  end)
end

local function marked(bufnr, group)
  local texts = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(bufnr, -1, 0, -1, { details = true })) do
    local _, row, column, details = unpack(mark)
    if details.hl_group == group then
      local end_row, end_column = details.end_row, details.end_col
      table.insert(texts, vim.api.nvim_buf_get_text(bufnr, row, column, end_row, end_column, {})[1])
    end
  end
  return texts
end

local function is_coloured(line, text)
  t.go(line, text)
  vim.treesitter.get_parser():parse(true)
  return vim.iter(vim.treesitter.get_captures_at_pos(0, line - 1, vim.fn.col('.') - 1)):any(
    function(capture)
      return capture.lang == 'filecheck' and capture.capture:match('^variable') ~= nil
    end
  )
end

t.test('directives are coloured by injection where tree-sitter colours the host', function()
  vim.cmd.edit('twice.c')
  vim.treesitter.start()
  t.settle()
  t.equal(vim.treesitter.highlighter.active[vim.fn.bufnr()].tree:lang(), 'c')
  t.equal(is_coloured(9, 'SLOT'), true)
  t.equal(is_coloured(13, 'value'), false)
end)

t.test('directives are coloured on top of a syntax script', function()
  t.open('fold.ll')
  t.equal(vim.bo.syntax, 'llvm')
  local tree = vim.treesitter.highlighter.active[vim.fn.bufnr()].tree
  tree:parse(true)
  t.equal(vim.treesitter.get_captures_at_pos(0, 5, 28)[1].lang, 'filecheck')
  t.equal(vim.treesitter.get_captures_at_pos(0, 7, 4), {})
end)

t.test('the output is marked, and each side follows the other', function()
  t.open('twice.c')
  local test = vim.api.nvim_get_current_win()
  t.go(8, 'alloca')
  vim.cmd('FileCheck output')
  local window = output_window()
  local output = vim.api.nvim_win_get_buf(window)
  t.contains(t.text(output), 'i686')
  t.wait('marks', function()
    return #marked(output, 'FileCheckCapture') > 0
  end)
  t.equal(marked(output, 'FileCheckCapture'), { '%value.addr', '%0', '%mul' })

  t.go(12, 'ret')
  t.wait('the output to follow', function()
    return vim.deep_equal(marked(output, 'FileCheckCurrent'), { '  ret i32 %mul' })
  end)
  vim.api.nvim_set_current_win(window)
  t.go(vim.fn.search('= load', 'n'), 'load')
  t.wait('the test to follow', function()
    return vim.api.nvim_win_get_cursor(test)[1] == 10
  end)
end)

t.test('the output of a chosen call follows edits to the code', function()
  t.open('twice.c')
  vim.ui.select = function(calls, _, done)
    t.equal(#calls, 2)
    done(calls[1])
  end
  vim.cmd('FileCheck calls')
  local output = vim.api.nvim_win_get_buf(output_window())
  t.contains(t.text(output), 'x86_64')
  t.go(13, '2')
  t.type('r7')
  t.wait('the new output', function()
    return t.text(output):find('%0, 7', 1, true)
  end)
end)

t.test('repair updates a check from the output', function()
  t.open('twice.c')
  t.go(13, '2')
  t.type('r7')
  t.equal(t.settle(), 'FileCheck: fail')
  vim.cmd('FileCheck repair')
  t.wait_status('FileCheck: pass')
  t.contains(vim.fn.getline(11), '[[OLD]], 7')
end)

t.test('repair and output say why there is none', function()
  local said = ''
  function vim.notify(message)
    said = said .. message
  end
  vim.fn.writefile({ 'REQUIRES: moonlight', 'RUN: echo | FileCheck %s', 'CHECK: a' }, 'a.test')
  t.open('a.test')
  for command, start in pairs({ repair = 'cannot be repaired', output = 'no output' }) do
    vim.cmd.FileCheck(command)
    t.wait('the cause', function()
      return said:find(start .. ':[^\n]*moonlight')
    end)
  end
end)

t.test('checks are written for a line of the output', function()
  t.open('fold.ll')
  local test = vim.api.nvim_get_current_buf()
  vim.cmd('FileCheck output')
  vim.api.nvim_set_current_win(output_window())
  t.wait_client('filecheck')
  t.go(vim.fn.search('^}', 'n'), '}')
  vim.lsp.buf.code_action({ apply = true })
  t.wait('the check', function()
    return t.text(test):find('CHECK%-NEXT: *}')
  end)
end)

t.test('the command of a RUN line is copied', function()
  t.open('fold.ll')
  t.go(2, 'opt')
  local forms = { copy = '/FileCheck ', ['copy-for-debugger'] = '^/.*/opt %-passes[^|]*$' }
  for command, pattern in pairs(forms) do
    vim.fn.setreg('"', '')
    vim.cmd.FileCheck(command)
    t.wait(command, function()
      return vim.fn.getreg('"'):find(pattern)
    end)
  end
end)

t.test('a review gives diagnostics, and a diff with another build', function()
  t.open('weak.ll')
  vim.cmd('FileCheck review')
  t.wait('the finding', function()
    return vim.iter(vim.diagnostic.get(0)):any(function(diagnostic)
      return diagnostic.code == 'weak-number'
    end)
  end)
  vim.cmd('FileCheck review older')
  t.wait('the diff', function()
    return vim.wo.diff
  end)
  t.contains(t.text(), 'ret i32 12')
  t.contains(t.text(vim.fn.winbufnr(1)), 'mul i32 3, 4')
  vim.cmd.tabclose()
end)

t.test('doctor and the health check report', function()
  t.open('twice.c')
  vim.cmd('FileCheck doctor')
  t.wait('the report', function()
    return vim.bo.buftype == 'nofile'
  end)
  t.contains(t.text(), '-triple i686')
  vim.cmd('silent checkhealth filecheck')
  t.wait('the health check', function()
    return t.text():find('twice.c: FileCheck: pass', 1, true)
  end)
  t.contains(t.text(), 'OK filecheck-lsp')
  t.contains(t.text(), 'OK The tree-sitter parser')
end)
