-- What a user's configuration may call.
local M = {}

--- The verdict of a test for a status line, such as "FileCheck: fail (stale)", or else "".
--- @param bufnr? integer
--- @return string
function M.status(bufnr)
  return require('filecheck.status').text(bufnr or 0)
end

return M
