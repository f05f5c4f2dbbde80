-- The subcommands of :Shadelens.
local client = require("shadelens.client")

local M = {}

local targets = { "vulkan", "opengl", "d3d12", "metal", "webgpu" }
local default = "(default)"

--- Picks `choice`, or asks for one of `choices` when it is empty.
---@param buffer integer
---@param what "Target"|"Variant"
---@param choice string
---@param choices string[]
local function choose(buffer, what, choice, choices)
  ---@param picked? string
  local function send(picked)
    if picked then
      require("shadelens.choices").select(
        buffer,
        "shadelens.select" .. what,
        picked == default and "" or picked
      )
    end
  end
  if choice ~= "" then
    return send(choice)
  end
  vim.ui.select(vim.list_extend(vim.deepcopy(choices), { default }), { prompt = what }, send)
end

---@return string[]
local function variant_names()
  local server = client.of(0)
  local params = { textDocument = vim.lsp.util.make_text_document_params(0) }
  local method = "shadelens/variants" ---@type any
  local response = server and server:request_sync(method, params, 1000, 0)
  return response and response.result or {}
end

---@type table<string, { run: fun(argument: string), choices?: fun(): string[] }>
local subcommands = {
  layout = {
    run = require("shadelens.layout").show,
    choices = function()
      return { "all" }
    end,
  },
  bindings = { run = require("shadelens.bindings").show },
  twin = { run = require("shadelens.twin").go },
  ir = {
    run = require("shadelens.ir").show,
    choices = function()
      return vim.tbl_keys(require("shadelens.ir").filetypes)
    end,
  },
  target = {
    run = function(name)
      choose(vim.api.nvim_get_current_buf(), "Target", name, targets)
    end,
    choices = function()
      return vim.list_extend({ default }, targets)
    end,
  },
  variant = {
    run = function(name)
      local buffer = vim.api.nvim_get_current_buf()
      client.request(buffer, "shadelens/variants", {}, function(names)
        if #names == 0 then
          return client.complain(
            'this shader has no variants; name some under "variants" or "matrix" in shadelens.json'
          )
        end
        choose(buffer, "Variant", name, names)
      end)
    end,
    choices = function()
      return vim.list_extend({ default }, variant_names())
    end,
  },
  export = {
    run = function(argument)
      local lang = argument == "" and "cpp" or argument
      client.request(0, "shadelens/export", { lang = lang }, function(answer)
        vim.cmd("vertical rightbelow new")
        vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(answer.text, "\n", { trimempty = true }))
        vim.bo.filetype = lang == "csharp" and "cs" or lang
      end)
    end,
    choices = function()
      return { "cpp", "rust", "csharp" }
    end,
  },
}

--- A variant's name may have spaces, so all that follows the subcommand is one argument.
---@param arguments string
function M.run(arguments)
  local name, argument = vim.trim(arguments):match("^(%S*)%s*(.*)$")
  if not subcommands[name] then
    return client.complain(("'%s' is not one of %s"):format(name, table.concat(M.complete("Shadelens "), ", ")))
  end
  subcommands[name].run(argument)
end

---@param line string the command line up to the cursor
---@return string[]
function M.complete(line)
  local typed = line:match("Sh%a*%s+(.*)$") or ""
  local name, argument = typed:match("^(%S+)%s+(.*)$")
  local choices = name and subcommands[name] and subcommands[name].choices
  local all = name and (choices and choices() or {}) or vim.tbl_keys(subcommands)
  local start = argument or typed
  local matches = {}
  for _, choice in ipairs(all) do
    if vim.startswith(choice, start) then
      -- Neovim replaces the last word only.
      table.insert(matches, choice:sub(#start:match("^(.-)%S*$") + 1))
    end
  end
  table.sort(matches)
  return matches
end

return M
