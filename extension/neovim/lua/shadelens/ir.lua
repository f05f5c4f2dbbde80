-- Generated code beside its source. The cursor in either marks the lines that go with it in the other.
local client = require("shadelens.client")
local window = require("shadelens.window")

local M = {}

M.filetypes = { spirv = "spvasm", hlsl = "hlsl", metal = "cpp", wgsl = "wgsl" }

local namespace = vim.api.nvim_create_namespace("shadelens.ir")
local shown ---@type integer? the buffer of the listing

--- Marks lines, which count from 0, and scrolls to the first.
---@param buffer integer
---@param lines integer[]
local function mark(buffer, lines)
  local count = vim.api.nvim_buf_line_count(buffer)
  for at, line in ipairs(lines) do
    if line < count then
      vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, { line_hl_group = "ShadelensLinked" })
      for _, other in ipairs(at == 1 and vim.fn.win_findbuf(buffer) or {}) do
        vim.api.nvim_win_set_cursor(other, { line + 1, 0 })
      end
    end
  end
end

local function clear_marks()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  end
end

---@param listing integer
---@param origins { line: integer, uri: string, sourceLine: integer }[]
local function follow_cursor(listing, origins)
  clear_marks()
  local cursor = vim.fn.line(".") - 1
  local is_in_listing = vim.api.nvim_get_current_buf() == listing
  local uri, made = vim.uri_from_bufnr(0), {}
  for _, origin in ipairs(origins) do
    if is_in_listing and origin.line == cursor then
      return mark(vim.uri_to_bufnr(origin.uri), { origin.sourceLine })
    elseif origin.uri == uri and origin.sourceLine == cursor then
      table.insert(made, origin.line)
    end
  end
  mark(listing, made)
end

---@param text string
---@return string[]
local function lines_of(text)
  return vim.split((text:gsub("\n$", "")), "\n")
end

--- Says above the listing why it is that of an older text, or without `reason` takes that away.
---@param listing integer
---@param reason? string
local function show_staleness(listing, reason)
  local text = reason and "%#ShadelensStale#Out of date: %<" .. reason:gsub("%%", "%%%%"):gsub("%c", " ") or ""
  for _, each in ipairs(vim.fn.win_findbuf(listing)) do
    vim.wo[each][0].winbar = text
  end
end

---@param source integer
---@param params table
---@param answer table
local function open(source, params, answer)
  if shown and vim.api.nvim_buf_is_valid(shown) then
    vim.api.nvim_buf_delete(shown, { force = true })
  end
  local listing = window.scratch(lines_of(answer.text))
  shown = listing
  vim.api.nvim_buf_set_name(listing, ("shadelens://%s.%s"):format(answer.entryPoint, answer.form))
  vim.bo[listing].filetype = M.filetypes[answer.form]
  local origins = answer.origins
  local split = vim.api.nvim_open_win(listing, false, { split = "right" })
  -- The code comes after pages of declarations.
  vim.api.nvim_win_set_cursor(split, { origins[1] and origins[1].line + 1 or 1, 0 })

  local group = vim.api.nvim_create_augroup("shadelens.ir", {})

  -- One request at a time. Its answer is linked only if nothing has changed meanwhile.
  local is_asking, is_wanted = false, false
  local function refresh()
    is_wanted = is_asking
    if is_asking or not vim.api.nvim_buf_is_valid(source) then
      return
    end
    is_asking = true
    ---@param newer? table
    ---@param failure? string
    local function receive(newer, failure)
      is_asking = false
      if not vim.api.nvim_buf_is_valid(listing) then
        return
      elseif is_wanted then
        return refresh()
      end
      -- Half-typed text keeps the last code, whose lines no longer match.
      origins = newer and newer.origins or {}
      if newer then
        vim.bo[listing].modifiable = true
        vim.api.nvim_buf_set_lines(listing, 0, -1, true, lines_of(newer.text))
        vim.bo[listing].modifiable = false
      end
      show_staleness(listing, failure)
      follow_cursor(listing, origins)
    end
    client.request(source, "shadelens/ir", params, receive, function(failure)
      receive(nil, failure)
    end)
  end

  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI" }, {
    group = group,
    callback = function()
      follow_cursor(listing, origins)
    end,
  })
  vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI" }, {
    group = group,
    callback = function(event)
      local uri = vim.uri_from_bufnr(event.buf)
      local function is_from_it(origin)
        return origin.uri == uri
      end
      if event.buf == source or vim.iter(origins):any(is_from_it) then
        origins = {}
        clear_marks()
        refresh()
      end
    end,
  })
  -- An include, the variant or the settings may have changed.
  vim.api.nvim_create_autocmd("User", {
    group = group,
    pattern = "ShadelensStatus",
    callback = function(event)
      if event.data.buffer == source then
        refresh()
      end
    end,
  })
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = listing,
    callback = function()
      vim.api.nvim_del_augroup_by_id(group)
      clear_marks()
    end,
  })
  follow_cursor(listing, origins)
end

---@param arguments string an entry point, a form, or both
function M.show(arguments)
  local source, params = vim.api.nvim_get_current_buf(), {}
  for word in arguments:gmatch("%S+") do
    params[M.filetypes[word] and "form" or "entryPoint"] = word
  end
  client.request(source, "shadelens/ir", params, function(answer)
    open(source, params, answer)
  end)
end

return M
