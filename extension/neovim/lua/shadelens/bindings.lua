local client = require("shadelens.client")
local window = require("shadelens.window")

local M = {}

local groups = { unused = "ShadelensUnused", overlapping = "ShadelensOverlap", uncovered = "ShadelensOverlap" }
local states = { unknown = "use unknown", uncovered = "not in the root signature" }

---@param rows string[][]
---@return string[]
local function aligned(rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for at, text in ipairs(row) do
      widths[at] = math.max(widths[at] or 0, vim.fn.strdisplaywidth(text))
    end
  end
  return vim.tbl_map(function(row)
    local line = "  "
    for at, text in ipairs(row) do
      line = line .. "  " .. text .. (" "):rep(widths[at] - vim.fn.strdisplaywidth(text))
    end
    return (line:gsub(" +$", ""))
  end, rows)
end

---@param slot table
---@return string[]
local function slot_row(slot)
  local state = states[slot.state] or slot.state
  if #slot.overlaps > 0 then
    state = "overlaps " .. table.concat(slot.overlaps, ", ")
  end
  return { slot.slot, slot.name, slot.type, state, slot.note }
end

---@param signature table
---@param lines shadelens.Line[]
local function add_root_signature(signature, lines)
  table.insert(lines, {
    text = ("  root signature: %d of %d DWORDs"):format(signature.cost, signature.limit),
    group = signature.cost > signature.limit and "ShadelensOverlap" or nil,
  })
  local rows = vim.tbl_map(function(each)
    return { tostring(client.known(each.index) or "static"), each.text, each.visibility, "costs " .. each.cost }
  end, signature.parameters)
  for at, text in ipairs(aligned(rows)) do
    table.insert(lines, { text = text, location = client.known(signature.parameters[at].location) })
  end
end

---@param entry table
---@param lines shadelens.Line[]
local function add_entry(entry, lines)
  local name = entry.name ~= "" and entry.name or "no entry point"
  local stage = client.known(entry.stage) and (" (%s)"):format(entry.stage) or ""
  table.insert(lines, { text = ("%s%s on %s"):format(name, stage, entry.target), group = "ShadelensHeading" })
  if client.known(entry.incomplete) then
    table.insert(lines, { text = "  resources may be missing: " .. entry.incomplete })
  end
  if entry.name ~= "" and not entry.compiled then
    table.insert(
      lines,
      { text = "  not compiled, so only its names tell what it may use; see its diagnostics" }
    )
  end
  for _, group in ipairs(entry.groups) do
    table.insert(lines, { text = "  " .. group.title })
    for at, text in ipairs(aligned(vim.tbl_map(slot_row, group.slots))) do
      local slot = group.slots[at]
      table.insert(lines, { text = text, group = groups[slot.state], location = client.known(slot.location) })
    end
  end
  if client.known(entry.rootSignature) then
    add_root_signature(entry.rootSignature, lines)
  end
end

function M.show()
  client.request(0, "shadelens/bindings", {}, function(entries)
    if #entries == 0 then
      return client.complain("this file cannot be read as a shader; its diagnostics say why")
    end
    local lines = {}
    for at, entry in ipairs(entries) do
      if at > 1 then
        table.insert(lines, { text = "" })
      end
      add_entry(entry, lines)
    end
    window.float("Bindings", lines)
  end)
end

return M
