-- One server serves all projects. It is told of each, since relative settings start there.
local M = {}

--- @type string[]
local roots = {}

--- The project of a test, which is remembered for `announce`.
--- @param bufnr integer
--- @return string
function M.root_of(bufnr)
  local folder, cwd = vim.fs.dirname(vim.api.nvim_buf_get_name(bufnr)), vim.fn.getcwd()
  local root = vim.fs.root(bufnr, { '.filecheck-lsp.json', '.git' })
    or vim.fs.relpath(cwd, folder) and cwd
    or vim.fs.abspath(folder)
  if not vim.list_contains(roots, root) then
    table.insert(roots, root)
  end
  return root
end

--- It must come before the project's first test is opened, or that would run with other settings.
--- @param client vim.lsp.Client
function M.announce(client)
  client.workspace_folders = client.workspace_folders or {}
  for _, root in ipairs(roots) do
    local folder = { uri = vim.uri_from_fname(root), name = root }
    local function is_same(known)
      return known.uri == folder.uri
    end
    if not vim.iter(client.workspace_folders):any(is_same) then
      table.insert(client.workspace_folders, folder)
      local event = { added = { folder }, removed = {} }
      client:notify('workspace/didChangeWorkspaceFolders', { event = event })
    end
  end
end

return M
