-- What the Neovim tests share. It loads the plugin.
local root, bin = arg[1], arg[2]
local M = { root = root, complaints = {} }
vim.env.PATH = bin .. ":" .. vim.env.PATH
vim.opt.runtimepath:append(root .. "/extension/neovim")
vim.cmd("runtime! ftdetect/shadelens.lua plugin/shadelens.lua")
vim.o.swapfile = false
vim.lsp.enable("shadelens")
vim.lsp.inlay_hint.enable()

-- A screen is redrawn at any time. This is the worst: after hints are asked for, and before they come.
local refresh_hints = vim.lsp.handlers["workspace/inlayHint/refresh"]
vim.lsp.handlers["workspace/inlayHint/refresh"] = function(...)
  local result = refresh_hints(...)
  vim.cmd("redraw!")
  return result
end

function M.wait_for(what, holds)
  assert(vim.wait(60000, holds, 10), "never saw " .. what)
end

--- The hints that are really drawn on a line, which counts from 1.
function M.hints_on(line, buffer)
  vim.cmd.redraw()
  local namespace = vim.api.nvim_get_namespaces()["nvim.lsp.inlayhint"]
  local marks = vim.api.nvim_buf_get_extmarks(
    buffer or 0,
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

function M.wait_for_hint(line, label)
  M.wait_for(label, function()
    return M.hints_on(line) == label
  end)
end

function M.wait_until_idle()
  local server = vim.lsp.get_clients({ name = "shadelens" })[1]
  M.wait_for("an idle server", function()
    return server:request_sync("shadelens/statistics", {}, 60000, 0).result.isIdle
  end)
end

function M.wait_for_diagnostic(line, rule)
  M.wait_for(rule, function()
    local found = vim.diagnostic.get(0, { lnum = line - 1 })[1]
    return found ~= nil and found.code == rule
  end)
end

--- The text of the floating window that `open` leads to.
function M.float_of(open)
  vim.b.lsp_floating_preview = nil
  open()
  M.wait_for("a floating window", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

function M.hover_at(line, word)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(word, 1, true) - 1 })
  return M.float_of(vim.lsp.buf.hover)
end

function M.expect(text, part)
  assert(text:find(part, 1, true), ("no '%s' in:\n%s"):format(part, text))
end

function M.text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

--- Runs a command that enters a new window, and gives that window's text.
function M.view(command)
  local before = vim.api.nvim_get_current_win()
  vim.cmd(command)
  M.wait_for(command, function()
    return vim.api.nvim_get_current_win() ~= before
  end)
  return M.text_of(0)
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "x", false)
end

--- The lines, from 1, at which one of the plugin's highlights starts.
function M.marked(buffer, name)
  local marks = vim.api.nvim_buf_get_extmarks(buffer, vim.api.nvim_create_namespace(name), 0, -1, {})
  return vim.tbl_map(function(mark)
    return mark[2] + 1
  end, marks)
end

function M.move_to(line)
  vim.api.nvim_win_set_cursor(0, { line, 0 })
  vim.api.nvim_exec_autocmds("CursorMoved", {})
end

vim.notify = function(message)
  table.insert(M.complaints, message)
end

--- Opens the SPIR-V of `main`, and returns its buffer.
function M.open_listing()
  vim.cmd("Shadelens ir")
  M.wait_for("the listing", function()
    return vim.fn.bufnr("shadelens://main.spirv") > 0
  end)
  return vim.fn.bufnr("shadelens://main.spirv")
end

return M
