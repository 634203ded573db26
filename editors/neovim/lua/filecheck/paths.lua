-- Finds what scripts/build made, when the plugin is loaded from a checkout.
local M = {}

local plugin = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h')

--- @param name string
--- @return string?
local function built(name)
  local path = vim.fs.normalize(vim.fs.joinpath(vim.fn.resolve(plugin), '../../build', name))
  return vim.uv.fs_stat(path) and path or nil
end

--- @return string
function M.server()
  return built('filecheck-lsp') or 'filecheck-lsp'
end

--- Nil for an installed plugin, whose parser is on 'runtimepath'.
--- @return string?
function M.parser()
  return built('parser/filecheck.so')
end

return M
