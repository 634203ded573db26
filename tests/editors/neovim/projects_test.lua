-- Which files are tests, and whose settings they get.
local t = require('harness')

local here = vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2))
local cases = vim.json.decode(table.concat(vim.fn.readfile(here .. '/../detection.json')))

local function write(name, text)
  vim.fn.mkdir(vim.fs.dirname(name), 'p')
  vim.fn.writefile(vim.split(text, '\n'), name, 'b')
end

t.test('a test is told by what it holds, whatever its name', function()
  t.enter_project(vim.fn.tempname())
  local asks = vim.lsp.handlers['window/showMessageRequest']
  vim.lsp.handlers['window/showMessageRequest'] = function()
    return vim.NIL
  end
  for _, kind in ipairs({ 'others', 'tests' }) do
    for name, text in pairs(cases[kind]) do
      write(name, text)
      vim.cmd.edit(name)
      if kind == 'tests' then
        t.settle()
      end
    end
  end
  vim.lsp.handlers['window/showMessageRequest'] = asks
  for name in pairs(cases.others) do
    local clients = vim.lsp.get_clients({ bufnr = vim.fn.bufnr(name), name = 'filecheck' })
    t.equal({ name, #clients }, { name, 0 })
  end
end)

t.test('a new file with no file type joins the server when it is saved', function()
  vim.cmd.edit('new.unheard-of')
  vim.fn.setline(1, { 'RUN: echo hello | FileCheck %s', 'CHECK: hello' })
  t.type(':silent write<CR>')
  t.wait_status('FileCheck: pass')
end)

t.test('relative settings start at the project of each test', function()
  for _, name in ipairs({ 'first', 'second' }) do
    write(name .. '/.git/HEAD', '')
    write(name .. '/tools/whose', '#!/bin/sh\necho ' .. name)
    vim.fn.setfperm(name .. '/tools/whose', 'rwx------')
    write(name .. '/a.test', 'RUN: whose | FileCheck %s\nCHECK: ' .. name)
    t.equal(t.open(name .. '/a.test'), 'FileCheck: pass')
  end
  t.equal(#vim.lsp.get_clients({ name = 'filecheck' }), 1)
end)
