-- What the server says of each buffer whenever it has read it: its targets, variant and inactive branches.
local M = {}

---@class shadelens.Status
---@field uri string
---@field targets string[]
---@field variant? string
---@field context? string
---@field inactive { startLine: integer, endLine: integer }[]

local namespace = vim.api.nvim_create_namespace("shadelens.inactive")

---@param status shadelens.Status
function M.receive(status)
  local buffer = vim.uri_to_bufnr(status.uri)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  local is_shared = vim.b[buffer].shadelens_shared
  if is_shared and not status.context then
    -- It may have lost the last shader that included it.
    require("shadelens.recognition").check(buffer)
  end
  -- What a shader skips in a shared header is what C++ reads.
  for _, span in ipairs(is_shared and {} or status.inactive) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, span.startLine, 0, {
      end_row = span.endLine + 1,
      hl_group = "ShadelensInactive",
      priority = vim.hl.priorities.semantic_tokens + 5,
      strict = false, -- the text may be newer than the status
    })
  end
  local text = table.concat(status.targets, ", ") .. (status.variant and " · " .. status.variant or "")
  if vim.b[buffer].shadelens_status ~= text then
    vim.b[buffer].shadelens_status = text
    vim.cmd.redrawstatus()
  end
  vim.api.nvim_exec_autocmds(
    "User",
    { pattern = "ShadelensStatus", data = { buffer = buffer }, modeline = false }
  )
end

vim.api.nvim_create_autocmd("LspDetach", {
  group = vim.api.nvim_create_augroup("shadelens.status", {}),
  callback = function(event)
    if require("shadelens.client").is_ours(event.data.client_id) and vim.api.nvim_buf_is_valid(event.buf) then
      vim.api.nvim_buf_clear_namespace(event.buf, namespace, 0, -1)
      vim.b[event.buf].shadelens_status = nil
    end
  end,
})

return M
