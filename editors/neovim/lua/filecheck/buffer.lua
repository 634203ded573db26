-- Finds the client of a test or an output, and talks to it.
local M = {}

--- @param bufnr integer
--- @return boolean
function M.is_output(bufnr)
  return vim.bo[bufnr].filetype == 'filecheck_output'
end

--- @param bufnr integer
--- @return vim.lsp.Client?
function M.client(bufnr)
  return vim.lsp.get_clients({ bufnr = bufnr, name = 'filecheck' })[1]
end

--- Sends a request about a buffer, and calls `done` with the answer, which may be nil.
--- @param bufnr integer
--- @param method string
--- @param params table
--- @param done fun(result: table?)
function M.request(bufnr, method, params, done)
  local client = M.client(bufnr)
  if client then
    params.textDocument = { uri = vim.uri_from_bufnr(bufnr) }
    client:request(method, params, function(_, result)
      done(result)
    end, bufnr)
  end
end

--- Runs one of the server's commands on a test.
--- @param bufnr integer
--- @param command string
--- @param argument? table
--- @param done? fun(result: any)
function M.execute(bufnr, command, argument, done)
  argument = vim.tbl_extend('force', argument or {}, { uri = vim.uri_from_bufnr(bufnr) })
  local params = { command = command, arguments = { argument } }
  assert(M.client(bufnr)):request('workspace/executeCommand', params, function(err, result)
    if err then
      vim.notify('FileCheck: ' .. err.message, vim.log.levels.ERROR)
    elseif done then
      done(result)
    end
  end, bufnr)
end

return M
