-- An include, a setting or a variant changes the hints of a text that has not changed. Neovim is built for hints
-- that follow the text, and would go on showing the old numbers.
local M = {}

--- Makes Neovim forget which lines it has drawn, and ask again for each buffer in a window.
---@param client_id integer
local function refresh(client_id)
  local method = "workspace/inlayHint/refresh"
  vim.lsp.handlers[method](nil, nil, { method = method, client_id = client_id })
end

--- Neovim draws a line once for each version of the text, so a redraw before this answer came has used that up.
---@type lsp.Handler
function M.receive(failure, hints, context)
  if not vim.api.nvim_buf_is_loaded(context.bufnr) then
    return
  end
  local filter = { bufnr = context.bufnr }
  local before = vim.lsp.inlay_hint.get(filter)
  vim.lsp.handlers[context.method](failure, hints, context)
  if not vim.deep_equal(before, vim.lsp.inlay_hint.get(filter)) then
    refresh(context.client_id)
  end
end

--- A buffer that was in no window has missed each refresh.
---@param buffer integer
function M.on_show(buffer)
  local server = require("shadelens.client").of(buffer)
  if server then
    refresh(server.id)
  end
end

return M
