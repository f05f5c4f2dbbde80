-- :Shadelens twin
local client = require("shadelens.client")
local hosts = require("shadelens.hosts")

local M = {}

---@param locations lsp.Location[]
---@param encoding "utf-8"|"utf-16"|"utf-32"
local function go_to(locations, encoding)
  if #locations == 1 then
    vim.lsp.util.show_document(locations[1], encoding, { reuse_win = true, focus = true })
  else
    vim.fn.setqflist({}, " ", { title = "Twins", items = vim.lsp.util.locations_to_items(locations, encoding) })
    vim.cmd("botright copen")
  end
end

--- Asks one server after another, until one knows a twin.
---@param servers vim.lsp.Client[]
---@param window integer
local function ask(servers, window)
  local server = table.remove(servers, 1)
  if not server then
    return client.complain(
      "no twin is known here; put the cursor on a struct of a buffer, or on a member of one"
    )
  end
  local buffer = vim.api.nvim_win_get_buf(window)
  local method = "shadelens/twin" ---@type any
  server:request(
    method,
    vim.lsp.util.make_position_params(window, server.offset_encoding),
    function(failure, found)
      -- The host may take seconds to read, and the user may have gone on to other work.
      if vim.api.nvim_get_current_win() ~= window or vim.api.nvim_get_current_buf() ~= buffer then
        return
      elseif failure then
        client.complain(failure.message)
      elseif #found == 0 then
        ask(servers, window)
      else
        go_to(found, server.offset_encoding)
      end
    end,
    buffer
  )
end

function M.go()
  local buffer = vim.api.nvim_get_current_buf()
  local is_host = hosts.is_host(buffer)
  local servers = vim.lsp.get_clients({ name = "shadelens", bufnr = not is_host and buffer or nil })
  if #servers == 0 then
    return client.complain("it is not running for this buffer; open a shader, or see :checkhealth shadelens")
  end
  hosts.sync(buffer)
  hosts.flush()
  ask(servers, vim.api.nvim_get_current_win())
end

return M
