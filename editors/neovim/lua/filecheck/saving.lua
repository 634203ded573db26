-- Tells the server which writes the user asked for.
--
-- Only those let an edited RUN line run. Neovim reports every write as manual, so an auto-save
-- plugin would run half-typed commands.
local M = {}

local reasons = vim.lsp.protocol.TextDocumentSaveReason
local handling_key = false

vim.on_key(function()
  if not handling_key then
    handling_key = true
    vim.schedule(function()
      handling_key = false
    end)
  end
end, vim.api.nvim_create_namespace('filecheck.saving'))

--- A manual write follows straight from a key: no timer started it, and no other autocommand.
--- @return boolean
local function is_manual()
  local _, autocommands = vim.fn.expand('<stack>'):gsub(' Autocommands for ', '')
  return handling_key and autocommands <= 1
end

--- @type table<integer, true>
local reporting = {}

--- @param client vim.lsp.Client
function M.report_reasons(client)
  if reporting[client.id] then
    return
  end
  reporting[client.id] = true
  local notify = client.notify
  function client.notify(self, method, params, ...)
    if method == 'textDocument/willSave' then
      params.reason = is_manual() and reasons.Manual or reasons.AfterDelay
    end
    return notify(self, method, params, ...)
  end
end

return M
