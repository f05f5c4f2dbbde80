-- The target and the variant that were picked for each file. A global in capitals is kept by 'shada', so they
-- outlast the session.
local client = require("shadelens.client")

local M = {}

---@param buffer integer
---@param command string `shadelens.selectTarget` or `shadelens.selectVariant`
---@param choice string empty for the default
function M.select(buffer, command, choice)
  local uri = vim.uri_from_bufnr(buffer)
  client.request(
    buffer,
    "workspace/executeCommand",
    { command = command, arguments = { uri, choice } },
    function()
      local all = vim.g.SHADELENS_CHOICES or {}
      local own = all[uri] or {}
      own[command] = choice ~= "" and choice or nil
      all[uri] = next(own) and own or nil
      vim.g.SHADELENS_CHOICES = next(all) and all or nil
    end
  )
end

---@param buffer integer
function M.restore(buffer)
  local uri = vim.uri_from_bufnr(buffer)
  -- A failure is passed over, and the choice kept: the variant may be missing only on this branch.
  local function pass() end
  for command, choice in pairs((vim.g.SHADELENS_CHOICES or {})[uri] or {}) do
    client.request(
      buffer,
      "workspace/executeCommand",
      { command = command, arguments = { uri, choice } },
      pass,
      pass
    )
  end
end

return M
