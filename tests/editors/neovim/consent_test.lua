-- Nothing runs until the user says so.
local t = require('harness')

local function exists(name)
  return vim.uv.fs_stat(name) ~= nil
end

t.test('an untrusted test runs after :FileCheck trust', function()
  t.enter_project(vim.fn.tempname())
  local agree = false
  -- Outside a coroutine, Neovim asks the server's questions with inputlist().
  local inputlist = vim.fn.inputlist
  local function choose(titles)
    return agree and vim.iter(ipairs(titles)):find(function(_, title)
      return title:match('^[%d: ]*Trust')
    end) or nil
  end
  vim.ui.select = function(actions, _, done)
    done(actions[choose(vim.tbl_map(function(action)
      return action.title
    end, actions))])
  end
  vim.fn.inputlist = function(lines)
    return (choose(vim.list_slice(lines, 3)) or 0)
  end
  t.equal(t.open('marker.test'), 'FileCheck: not run (untrusted)')
  t.equal(exists('first.marker'), false)
  agree = true
  vim.cmd('FileCheck trust')
  t.wait_status('FileCheck: pass')
  t.equal(exists('first.marker'), true)
  vim.fn.inputlist = inputlist
end)

t.test('an edited RUN line runs after :write, but not after an auto-save', function()
  t.open('marker.test')
  vim.cmd('autocmd InsertLeave <buffer> ++nested silent write')
  t.go(2, 'first')
  t.type('ciwsecond<Esc>')
  t.equal(vim.bo.modified, false)
  t.contains(t.settle(), 'save to run')

  vim.cmd('silent write') -- as a timer would
  vim.fn.append('$', '')
  t.contains(t.settle(), 'save to run')
  t.equal(exists('second.marker'), false)

  t.type(':silent write<CR>')
  t.wait_status('FileCheck: pass')
  t.equal(exists('second.marker'), true)
end)

t.test(':FileCheck run runs an unsaved RUN line', function()
  t.open('marker.test')
  t.go(2, 'first')
  t.type('ciwsecond<Esc>')
  t.contains(t.settle(), 'save to run')
  vim.cmd('FileCheck run')
  t.wait_status('FileCheck: pass')
  t.equal(exists('second.marker'), true)
end)
