-- The host program's files stay their own servers'. Ours is never attached to them for this: it is only told their
-- text, and answers with diagnostics.
local M = {}

local filetypes = { "c", "cpp", "rust", "cs" }
local line_endings = { unix = "\n", dos = "\r\n", mac = "\r" }
-- As long as Neovim holds the edits of an attached buffer.
local debounce_ms = 150

---@class shadelens.Host
---@field uri string
---@field told table<integer, true> by the server's id
---@field is_due? boolean

local hosts = {} ---@type table<integer, shadelens.Host?> by buffer

---@param buffer integer
---@return boolean
function M.is_host(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and vim.bo[buffer].buftype == ""
    and vim.api.nvim_buf_get_name(buffer) ~= ""
    and vim.list_contains(filetypes, vim.bo[buffer].filetype)
end

--- As it would be saved, so that the server can tell when it has been.
---@param buffer integer
---@return string
local function text_of(buffer)
  local ending = line_endings[vim.bo[buffer].fileformat]
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
  return table.concat(lines, ending) .. (vim.bo[buffer].endofline and ending or "")
end

---@param server vim.lsp.Client
---@param name string
---@param params table
local function notify(server, name, params)
  local method = "shadelens/" .. name ---@type any
  server:notify(method, params)
end

---@param buffer integer
local function close(buffer)
  local host = hosts[buffer]
  hosts[buffer] = nil
  for _, server in ipairs(vim.lsp.get_clients({ name = "shadelens" })) do
    if host and host.told[server.id] then
      notify(server, "didCloseHost", { textDocument = { uri = host.uri } })
    end
  end
end

---@param buffer integer
---@return shadelens.Host
local function open(buffer)
  local host = { uri = vim.uri_from_bufnr(buffer), told = {} } ---@type shadelens.Host
  hosts[buffer] = host
  ---@return boolean? whether to stop listening
  local function on_change()
    if hosts[buffer] ~= host then
      return true
    elseif not host.is_due then
      host.is_due = true
      vim.defer_fn(function()
        if host.is_due then
          M.sync(buffer)
        end
      end, debounce_ms)
    end
  end
  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = on_change,
    on_reload = function()
      on_change()
    end,
    on_detach = function()
      if hosts[buffer] == host then
        close(buffer)
      end
    end,
  })
  return host
end

--- Tells each server that runs, since shaders may be a project of their own inside the program's. Even with no edit,
--- it says that the user is at work there.
---@param buffer integer
function M.sync(buffer)
  local servers = vim.lsp.get_clients({ name = "shadelens" })
  local known = hosts[buffer]
  if #servers == 0 or not M.is_host(buffer) then
    return close(buffer)
  elseif known and known.uri ~= vim.uri_from_bufnr(buffer) then
    close(buffer)
  end
  local host = hosts[buffer] or open(buffer)
  host.is_due = false
  local text = text_of(buffer)
  for _, server in ipairs(servers) do
    if host.told[server.id] then
      notify(
        server,
        "didChangeHost",
        { textDocument = { uri = host.uri }, contentChanges = { { text = text } } }
      )
    else
      host.told[server.id] = true
      notify(server, "didOpenHost", { textDocument = { uri = host.uri, text = text } })
    end
  end
end

--- Sends the edits that are being held.
function M.flush()
  for _, buffer in ipairs(vim.tbl_keys(hosts)) do
    if hosts[buffer].is_due then
      M.sync(buffer)
    end
  end
end

return M
