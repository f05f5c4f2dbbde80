-- An include, a setting or a variant changes the hints of a text that has not changed. Neovim is built for hints
-- that follow the text, and would go on showing the old numbers.
local is_ours = require("shadelens.client").is_ours

local M = {}

local missed = {} ---@type table<integer, integer> the client, by each buffer that was in no window at its refresh
local is_due = {} ---@type table<integer, true> by client

--- Makes Neovim forget which lines it has drawn, and ask again. It does so only for the buffers in a window.
---@param client_id integer
local function refresh_now(client_id)
  local server = vim.lsp.get_client_by_id(client_id)
  if not server or server:is_stopped() then
    return
  end
  for buffer in pairs(server.attached_buffers) do
    missed[buffer] = #vim.fn.win_findbuf(buffer) == 0 and client_id or nil
  end
  local method = "workspace/inlayHint/refresh"
  vim.lsp.handlers[method](nil, nil, { method = method, client_id = client_id })
end

--- A changed header gives a reason for each of its shaders at about the same time, and one refresh serves them all.
---@param client_id integer
function M.refresh(client_id)
  if not is_due[client_id] then
    is_due[client_id] = true
    vim.defer_fn(function()
      is_due[client_id] = nil
      refresh_now(client_id)
    end, 20)
  end
end

--- Neovim draws a line once for each version of the text, and may have drawn the old hints while these were on
--- their way. So new ones need a refresh, whose answer is the same and needs none.
---@type lsp.Handler
function M.receive(failure, hints, context)
  if not vim.api.nvim_buf_is_loaded(context.bufnr) then
    return
  end
  local filter = { bufnr = context.bufnr }
  local before = vim.lsp.inlay_hint.get(filter)
  vim.lsp.handlers[context.method](failure, hints, context)
  if not vim.deep_equal(before, vim.lsp.inlay_hint.get(filter)) then
    M.refresh(context.client_id)
  end
end

--- Drops the hints of every server in one buffer, and asks for them again.
local start_over = vim.schedule_wrap(function(buffer)
  local filter = { bufnr = buffer }
  if vim.api.nvim_buf_is_loaded(buffer) and vim.lsp.inlay_hint.is_enabled(filter) then
    vim.lsp.inlay_hint.enable(false, filter)
    vim.lsp.inlay_hint.enable(true, filter)
  end
end)

function M.follow_buffers()
  -- Not BufWinEnter, since previews show a buffer without autocommands.
  vim.api.nvim_set_decoration_provider(vim.api.nvim_create_namespace("shadelens.hints"), {
    on_win = function(_, _, buffer)
      if missed[buffer] then
        M.refresh(missed[buffer])
        missed[buffer] = nil
      end
      return false
    end,
  })
  local events = vim.api.nvim_create_augroup("shadelens.hints", {})
  -- Whichever text was sent, as by a rename, Neovim asks only for the current buffer's hints.
  vim.api.nvim_create_autocmd("LspNotify", {
    group = events,
    callback = function(event)
      local sends_text = event.data.method == "textDocument/didOpen"
        or event.data.method == "textDocument/didChange"
      if sends_text and is_ours(event.data.client_id) then
        local buffer = vim.uri_to_bufnr(event.data.params.textDocument.uri)
        if buffer ~= vim.api.nvim_get_current_buf() then
          start_over(buffer)
        end
      end
    end,
  })
  -- It keeps the hints of a server that has left, as long as another gives hints there.
  vim.api.nvim_create_autocmd("LspDetach", {
    group = events,
    callback = function(event)
      if is_ours(event.data.client_id) then
        missed[event.buf] = nil
        start_over(event.buf)
      end
    end,
  })
end

return M
