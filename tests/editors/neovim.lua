-- Run as: nvim --headless --clean -l neovim.lua PROJECT_ROOT FOLDER_OF_THE_EXECUTABLE
local root, bin = arg[1], arg[2]
vim.env.PATH = bin .. ":" .. vim.env.PATH
vim.opt.runtimepath:append(root .. "/extension/neovim")
vim.cmd("runtime! ftdetect/shadelens.lua")
vim.o.swapfile = false
vim.o.lines = 60
vim.lsp.enable("shadelens")
vim.lsp.inlay_hint.enable()

local function wait_for(what, holds)
  assert(vim.wait(60000, holds, 10), "never saw " .. what)
end

--- The hints that are really drawn on a line, which counts from 1.
local function hints_on(line)
  vim.cmd.redraw()
  local namespace = vim.api.nvim_get_namespaces()["nvim.lsp.inlayhint"]
  local marks = vim.api.nvim_buf_get_extmarks(
    0,
    namespace,
    { line - 1, 0 },
    { line - 1, -1 },
    { details = true }
  )
  local text = ""
  for _, mark in ipairs(marks) do
    for _, chunk in ipairs(mark[4].virt_text) do
      text = text .. chunk[1]
    end
  end
  return vim.trim(text)
end

local function wait_for_hint(line, label)
  wait_for(label, function()
    return hints_on(line) == label
  end)
end

local function wait_for_diagnostic(line, rule)
  wait_for(rule, function()
    local found = vim.diagnostic.get(0, { lnum = line - 1 })[1]
    return found ~= nil and found.code == rule
  end)
end

local function hover_at(line, word)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(word, 1, true) - 1 })
  vim.lsp.buf.hover()
  wait_for("a hover", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

vim.cmd.edit(root .. "/docs/examples/particles.comp")
wait_for_hint(12, "offset 16, size 12, padding 4")
local hover = hover_at(25, "gravity")
assert(hover:find("offset 16, size 12, alignment 16", 1, true), hover)
wait_for_diagnostic(17, "ssbo-unresolved")

vim.api.nvim_buf_set_lines(0, 10, 11, true, { "    /* é */ vec4 wind; float seconds;" })
wait_for_hint(12, "offset 32, size 12, padding 4")
vim.api.nvim_buf_set_lines(0, 23, 24, true, { "    if (i >= pool.alive) { mix(i," })
wait_for_diagnostic(25, "compile-error")
wait_for_hint(12, "offset 32, size 12, padding 4")

vim.cmd("edit! " .. vim.fn.fnameescape(root .. "/docs/examples/lighting.hlsl"))
wait_for_hint(21, "t2..t5, space1")
vim.cmd.edit(root .. "/docs/examples/material.slang")
wait_for_hint(3, "set 0, binding 1 (auto)")
