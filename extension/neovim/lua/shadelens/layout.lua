local client = require("shadelens.client")
local window = require("shadelens.window")

local M = {}

--- The member that a row starts with.
---@param layout table
---@param row? table
---@return lsp.Location?
local function location_of(layout, row)
  for _, cell in ipairs(row and row.cells or {}) do
    if cell.member then
      return client.known(layout.members[cell.member + 1].location)
    end
  end
end

---@param layout table
---@param column table
---@param lines shadelens.Line[]
local function add_column(layout, column, lines)
  if #lines > 0 then
    table.insert(lines, { text = "" })
  end
  local users = #column.users > 0 and ", used by " .. table.concat(column.users, ", ") or ""
  table.insert(
    lines,
    { text = ("%s: %s%s"):format(column.rules[1], column.size, users), group = "ShadelensHeading" }
  )
  for at, text in ipairs(column.text) do
    -- The first line is the ruler.
    table.insert(lines, { text = text, location = location_of(layout, column.rows[at - 1]) })
  end
  if #column.rules > 1 then
    table.insert(lines, { text = "same offsets: " .. table.concat(column.rules, ", ", 2), group = "Comment" })
  end
end

--- The struct at the cursor as it is used; with "all", or when no buffer holds it, under every rule.
---@param argument string
function M.show(argument)
  if argument ~= "" and argument ~= "all" then
    return client.complain("layout takes 'all' or nothing")
  end
  local server = client.of(0)
  local params = server and vim.lsp.util.make_position_params(0, server.offset_encoding) or {}
  client.request(0, "shadelens/layout", params, function(answer)
    local layout = client.known(answer.layout)
    if not layout then
      return client.complain(
        "this file has no buffer or struct to draw; declare one, or go to a shader that has one"
      )
    end
    local lines = {}
    for _, column in ipairs(layout.columns) do
      if argument == "all" or #column.users > 0 or #layout.columns[1].users == 0 then
        add_column(layout, column, lines)
      end
    end
    window.float(layout.name, lines)
  end)
end

return M
