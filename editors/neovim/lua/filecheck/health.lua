-- :checkhealth filecheck
local M = {}

local health = vim.health

local function check_server()
  local cmd = vim.lsp.config.filecheck.cmd
  if type(cmd) ~= 'table' then
    health.info('The server is started by a function of your own')
  elseif vim.fn.executable(cmd[1]) == 0 then
    health.error(cmd[1] .. ' was not found', 'Put it on PATH, or run scripts/build in the checkout')
  else
    local version = vim.system({ cmd[1], '--version' }, { text = true }):wait()
    local report = version.code == 0 and health.ok or health.error
    report(vim.trim(version.stdout .. version.stderr) .. ' at ' .. vim.fn.exepath(cmd[1]))
  end
  if not vim.lsp.is_enabled('filecheck') then
    health.warn('The server is turned off', "Call vim.lsp.enable('filecheck')")
  end
end

local function check_parser()
  local loaded, reason = require('filecheck.highlight').load_parser()
  if loaded and vim.treesitter.query.get('filecheck', 'highlights') then
    health.ok('The tree-sitter parser and its highlights load')
  else
    health.warn(
      'Directives are not coloured: ' .. (reason or 'the highlights query is missing'),
      'Run scripts/build in the checkout'
    )
  end
end

local function list_tests()
  for _, bufnr in ipairs(vim.api.nvim_list_bufs()) do
    local text = require('filecheck').status(bufnr)
    local line = vim.fn.bufname(bufnr) .. ': ' .. text
    if text ~= '' and vim.b[bufnr].filecheck_status.blocked == 'untrusted' then
      health.warn(line, 'Use :FileCheck trust there to let its RUN lines run')
    elseif text ~= '' then
      health.info(line)
    end
  end
end

function M.check()
  health.start('filecheck')
  check_server()
  check_parser()
  list_tests()
end

return M
