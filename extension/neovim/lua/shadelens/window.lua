local client = require("shadelens.client")

local M = {}

---@class shadelens.Line
---@field text string
---@field group? string a highlight for all of it
---@field location? lsp.Location where Enter goes

local namespace = vim.api.nvim_create_namespace("shadelens.window")

--- A buffer that is in no file and goes with its window.
---@param lines string[]
---@return integer
function M.scratch(lines)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = "wipe"
  return buffer
end

--- Opens a floating window over the current buffer, and enters it.
---@param title string
---@param lines shadelens.Line[]
function M.float(title, lines)
  local server = client.of(0)
  local texts, width = {}, vim.fn.strdisplaywidth(title) + 2
  for row, line in ipairs(lines) do
    texts[row] = line.text:gsub("\n", " ")
    width = math.max(width, vim.fn.strdisplaywidth(line.text))
  end
  local buffer = M.scratch(texts)
  for row, line in ipairs(lines) do
    if line.group then
      vim.api.nvim_buf_set_extmark(
        buffer,
        namespace,
        row - 1,
        0,
        { end_col = #texts[row], hl_group = line.group }
      )
    end
  end

  width = math.max(math.min(width, vim.o.columns - 2), 1)
  local height = math.max(math.min(#lines, vim.o.lines - 4), 1)
  local window = vim.api.nvim_open_win(buffer, true, {
    relative = "editor",
    row = math.floor((vim.o.lines - height - 3) / 2),
    col = math.floor((vim.o.columns - width - 2) / 2),
    width = width,
    height = height,
    style = "minimal",
    border = "rounded",
    title = " " .. title .. " ",
  })
  vim.wo[window].wrap = false
  vim.fn.matchadd("ShadelensPadding", "░\\+")

  local function close()
    if vim.api.nvim_win_is_valid(window) then
      vim.api.nvim_win_close(window, true)
    end
  end
  vim.keymap.set("n", "q", close, { buffer = buffer, nowait = true })
  vim.keymap.set("n", "<Esc>", close, { buffer = buffer, nowait = true })
  vim.keymap.set("n", "<CR>", function()
    local location = lines[vim.fn.line(".")].location
    if location and server then
      close()
      vim.lsp.util.show_document(location, server.offset_encoding)
    end
  end, { buffer = buffer })
  vim.api.nvim_create_autocmd("WinLeave", { buffer = buffer, once = true, callback = vim.schedule_wrap(close) })
end

return M
