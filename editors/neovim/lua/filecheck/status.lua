-- Keeps each test's last `filecheck/status` in b:filecheck_status.
local M = {}

local blocks = { untrusted = 'untrusted', ['script-edited'] = 'save to run' }

--- @class filecheck.Status
--- @field uri string
--- @field version integer
--- @field state 'running'|'idle'
--- @field verdict string
--- @field stale boolean
--- @field provisional? true
--- @field isTest boolean
--- @field blocked? 'untrusted'|'script-edited'

--- @param status filecheck.Status
function M.update(status)
  local bufnr = vim.uri_to_bufnr(status.uri)
  vim.b[bufnr].filecheck_status = status
  vim.api.nvim_exec_autocmds('User', { pattern = 'FileCheckStatus', data = { buf = bufnr } })
  vim.cmd.redrawstatus({ bang = true })
end

--- @param bufnr integer
--- @return string
function M.text(bufnr)
  local status = vim.b[bufnr].filecheck_status --- @type filecheck.Status?
  if not (status and status.isTest and require('filecheck.buffer').client(bufnr)) then
    return ''
  end
  local note = status.provisional and 'provisional'
    or status.state == 'running' and 'running'
    or blocks[status.blocked]
    or status.stale and 'stale'
  return 'FileCheck: ' .. status.verdict:gsub('-', ' ') .. (note and ' (' .. note .. ')' or '')
end

return M
