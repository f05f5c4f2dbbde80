-- Talking to the server.
local M = {}

--- The one on PATH, else the one that was installed or built with this plugin.
---@return string
function M.executable()
  if vim.fn.executable("shadelens") == 1 then
    return "shadelens"
  end
  local plugin = vim.fn.fnamemodify(vim.fn.resolve(debug.getinfo(1, "S").source:sub(2)), ":p:h:h:h")
  for _, relative in ipairs({ "../../../bin/shadelens", "../../build/bin/shadelens" }) do
    local path = vim.fs.normalize(vim.fs.joinpath(plugin, relative))
    if vim.fn.executable(path) == 1 then
      return path
    end
  end
  return "shadelens"
end

---@param message string
function M.complain(message)
  vim.notify("shadelens: " .. message, vim.log.levels.WARN)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "shadelens" })[1]
end

---@param client_id integer
---@return boolean
function M.is_ours(client_id)
  local server = vim.lsp.get_client_by_id(client_id)
  return server ~= nil and server.name == "shadelens"
end

--- Adds the buffer's `textDocument` to `params`. A failure is shown to the user, unless `on_failure` takes it.
---@param buffer integer
---@param method string
---@param params table
---@param on_result fun(result: any)
---@param on_failure? fun(message: string)
function M.request(buffer, method, params, on_result, on_failure)
  local fail = on_failure or M.complain
  local client = M.of(buffer)
  if not client then
    return fail("it is not attached to this buffer; go to a shader, or see :checkhealth shadelens")
  end
  params.textDocument = vim.lsp.util.make_text_document_params(buffer)
  client:request(method --[[@as any]], params, function(failure, result)
    if failure then
      return fail(failure.message)
    end
    on_result(result)
  end, buffer)
end

--- JSON's null is nil in some versions of Neovim, and vim.NIL in others.
---@generic T
---@param value T
---@return T?
function M.known(value)
  return value ~= vim.NIL and value or nil
end

return M
