-- The subcommands of :FileCheck.
local M = {}

local buffer = require('filecheck.buffer')
local output = require('filecheck.output')

--- @type table<string, fun(test: integer, argument: string)>
local actions = {}

function actions.run(test)
  buffer.execute(test, 'filecheck.run')
end

function actions.trust(test)
  buffer.execute(test, 'filecheck.trust')
end

function actions.status(test)
  vim.notify(require('filecheck.status').text(test))
end

--- @param test integer
--- @return lsp.Position?
local function cursor_in(test)
  local window = vim.fn.bufwinid(test)
  return window ~= -1 and vim.lsp.util.make_position_params(window, 'utf-16').position or nil
end

function actions.output(test)
  output.show(test, { position = cursor_in(test) })
end

function actions.copy(test)
  buffer.execute(test, 'filecheck.copyCommand', { position = cursor_in(test) })
end

actions['copy-for-debugger'] = function(test)
  buffer.execute(test, 'filecheck.copyCommand', { position = cursor_in(test), form = 'debugger' })
end

function actions.calls(test)
  buffer.request(test, 'filecheck/calls', {}, function(answer)
    vim.ui.select(answer and answer.calls or {}, {
      prompt = 'Show the output of',
      format_item = function(call)
        return ('%s (%s): %s'):format(call.name, table.concat(call.prefixes, ', '), call.verdict)
      end,
    }, function(call)
      if call then
        output.show(test, { call = call.call })
      end
    end)
  end)
end

function actions.repair(test)
  vim.api.nvim_buf_call(test, function()
    -- Without the trigger, Neovim drops the disabled action that says why there is no repair.
    local invoked = vim.lsp.protocol.CodeActionTriggerKind.Invoked
    local context = { only = { 'source.fixAll.filecheck' }, triggerKind = invoked }
    vim.lsp.buf.code_action({ context = context, apply = true })
  end)
end

--- @param folder string another build to compare with, or ''
function actions.review(test, folder)
  local against = folder ~= '' and vim.fs.abspath(vim.fs.normalize(folder)) or nil
  buffer.execute(test, 'filecheck.review', { against = against }, function(review)
    local plural = review.findings == 1 and '' or 's'
    vim.notify(('FileCheck: the review has %d finding%s'):format(review.findings, plural))
    for _, comparison in ipairs(review.comparisons) do
      vim.cmd.tabedit(vim.fn.fnameescape(vim.uri_to_fname(comparison.before)))
      local after = vim.fn.fnameescape(vim.uri_to_fname(comparison.after))
      vim.cmd('rightbelow vertical diffsplit ' .. after)
    end
  end)
end

function actions.doctor(test)
  buffer.execute(test, 'filecheck.doctor', {}, function(report)
    local scratch = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_lines(scratch, 0, -1, false, vim.split(vim.trim(report), '\n'))
    vim.bo[scratch].bufhidden = 'wipe'
    vim.bo[scratch].modifiable = false
    vim.api.nvim_open_win(scratch, true, { split = 'below' })
  end)
end

--- @param start string
--- @return string[]
function M.complete(start)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, start)
  end, vim.tbl_keys(actions))
  table.sort(names)
  return names
end

--- @param words string
function M.run(words)
  local name, argument = vim.trim(words):match('^(%S*)%s*(.*)')
  local action = actions[name == '' and 'status' or name]
  local bufnr = vim.api.nvim_get_current_buf()
  local test = output.test_of(bufnr) or bufnr
  if not action then
    local names = table.concat(M.complete(''), ', ')
    vim.notify(('FileCheck: "%s" is not one of %s'):format(name, names), vim.log.levels.ERROR)
  elseif not buffer.client(test) then
    vim.notify('FileCheck: no server here. See :checkhealth filecheck', vim.log.levels.ERROR)
  else
    action(test, argument)
  end
end

return M
