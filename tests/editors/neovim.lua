-- Run as: nvim --headless --clean -l neovim.lua PROJECT_ROOT FOLDER_OF_THE_EXECUTABLE
local root, bin = arg[1], arg[2]
vim.env.PATH = bin .. ":" .. vim.env.PATH
vim.opt.runtimepath:append(root .. "/extension/neovim")
vim.cmd("runtime! ftdetect/shadelens.lua plugin/shadelens.lua")
vim.o.swapfile = false
vim.lsp.enable("shadelens")
vim.lsp.inlay_hint.enable()

local function wait_for(what, holds)
  assert(vim.wait(60000, holds, 10), "never saw " .. what)
end

--- The hints that are really drawn on a line, which counts from 1.
local function hints_on(line)
  vim.cmd.redraw()
  local namespace = vim.api.nvim_get_namespaces()["nvim.lsp.inlayhint"]
  local marks = vim.api.nvim_buf_get_extmarks(
    0,
    namespace,
    { line - 1, 0 },
    { line - 1, -1 },
    { details = true }
  )
  local text = ""
  for _, mark in ipairs(marks) do
    for _, chunk in ipairs(mark[4].virt_text) do
      text = text .. chunk[1]
    end
  end
  return vim.trim(text)
end

local function wait_for_hint(line, label)
  wait_for(label, function()
    return hints_on(line) == label
  end)
end

local function wait_for_diagnostic(line, rule)
  wait_for(rule, function()
    local found = vim.diagnostic.get(0, { lnum = line - 1 })[1]
    return found ~= nil and found.code == rule
  end)
end

local function hover_at(line, word)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(word, 1, true) - 1 })
  vim.lsp.buf.hover()
  wait_for("a hover", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

vim.cmd.edit(root .. "/docs/examples/particles.comp")
wait_for_hint(12, "offset 16, size 12, padding 4")
local hover = hover_at(25, "gravity")
assert(hover:find("offset 16, size 12, alignment 16", 1, true), hover)
wait_for_diagnostic(17, "ssbo-unresolved")

vim.api.nvim_buf_set_lines(0, 10, 11, true, { "    /* é */ vec4 wind; float seconds;" })
wait_for_hint(12, "offset 32, size 12, padding 4")
vim.api.nvim_buf_set_lines(0, 23, 24, true, { "    if (i >= pool.alive) { mix(i," })
wait_for_diagnostic(25, "compile-error")
wait_for_hint(12, "offset 32, size 12, padding 4")

vim.cmd("edit! " .. vim.fn.fnameescape(root .. "/docs/examples/lighting.hlsl"))
wait_for_hint(21, "t2..t5, space1")
vim.cmd.edit(root .. "/docs/examples/material.slang")
wait_for_hint(3, "set 0, binding 1 (auto)")

local function expect(text, part)
  assert(text:find(part, 1, true), ("no '%s' in:\n%s"):format(part, text))
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

--- Runs a command that enters a new window, and gives that window's text.
local function view(command)
  local before = vim.api.nvim_get_current_win()
  vim.cmd(command)
  wait_for(command, function()
    return vim.api.nvim_get_current_win() ~= before
  end)
  return text_of(0)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "x", false)
end

--- The lines, from 1, at which one of the plugin's highlights starts.
local function marked(buffer, name)
  local marks = vim.api.nvim_buf_get_extmarks(buffer, vim.api.nvim_create_namespace(name), 0, -1, {})
  return vim.tbl_map(function(mark)
    return mark[2] + 1
  end, marks)
end

local function move_to(line)
  vim.api.nvim_win_set_cursor(0, { line, 0 })
  vim.api.nvim_exec_autocmds("CursorMoved", {})
end

local complaints = {}
vim.notify = function(message)
  table.insert(complaints, message)
end

-- Variants, targets and inactive branches. The offsets are those of std140.
vim.cmd.edit(root .. "/tests/editors/project/lit.frag")
local source = vim.api.nvim_get_current_buf()
wait_for_hint(12, "offset 64, size 8")
assert(vim.b.shadelens_status == "vulkan · low", vim.b.shadelens_status)
assert(vim.deep_equal(marked(0, "shadelens.inactive"), { 3 }))
wait_for("a variant's name completed", function()
  return vim.deep_equal(vim.fn.getcompletion("Shadelens variant high q", "cmdline"), { "quality" })
end)
vim.cmd("Shadelens variant high quality")
wait_for_hint(12, "offset 96, size 8")
assert(vim.deep_equal(marked(0, "shadelens.inactive"), { 5 }))
vim.cmd("Shadelens target opengl")
wait_for("the target", function()
  return vim.b.shadelens_status == "opengl · high quality"
end)
vim.cmd("Shadelens target (default)")
vim.ui.select = function(choices, _, pick)
  pick(choices[1])
end
vim.cmd("Shadelens variant")
wait_for_hint(12, "offset 64, size 8")
vim.cmd("Shadelens target glide")
wait_for("a complaint", function()
  return #complaints > 0
end)
expect(table.remove(complaints), "'glide' is not a target")

-- The floating windows.
move_to(10)
local layout = view("Shadelens layout")
expect(layout, "std140: size 72, used by scene on vulkan")
expect(layout, "16 │ambient" .. (" "):rep(40) .. "│" .. ("░"):rep(15) .. "│")
vim.fn.search("jitter")
press("<CR>")
assert(vim.api.nvim_get_current_buf() == source and vim.fn.line(".") == 12, "Enter did not go to jitter")
expect(view("Shadelens layout all"), "scalar: size 32")
press("q")
local bindings = view("Shadelens bindings"):gsub(" +", " ")
expect(bindings, "binding 0 albedo sampler2D overlaps scene")
expect(bindings, "set 1\n binding 0 shadows sampler2D used\n binding 1 spare sampler2D unused")
press("<Esc>")

-- A quick fix.
wait_for_diagnostic(14, "binding-overlap")
move_to(14)
vim.lsp.buf.code_action({ context = { only = { "quickfix" }, diagnostics = {} }, apply = true })
wait_for_hint(14, "set 0, binding 1")
wait_for("the finding go", function()
  return #vim.diagnostic.get(0, { lnum = 13 }) == 0
end)

-- Definitions.
vim.api.nvim_win_set_cursor(0, { 22, (vim.fn.getline(22):find("ambient")) })
vim.lsp.buf.definition()
wait_for("the definition", function()
  return vim.fn.line(".") == 10
end)

-- Generated code, linked both ways.
vim.cmd("Shadelens ir")
wait_for("the listing", function()
  return vim.fn.bufnr("shadelens://main.spirv") > 0
end)
local listing = vim.fn.bufnr("shadelens://main.spirv")
move_to(21)
local made = marked(listing, "shadelens.ir")
expect(table.concat(vim.fn.getbufline(listing, made[1], made[#made])), "OpImageSampleImplicitLod")
vim.cmd.wincmd("l")
move_to(vim.fn.search("OpVectorTimesScalar"))
assert(vim.deep_equal(marked(source, "shadelens.ir"), { 22 }))
vim.cmd.close()
assert(#marked(source, "shadelens.ir") == 0, "a mark outlived the listing")

-- Host structs.
expect(view("Shadelens export"), "offsetof(Scene, jitter) == 64")
expect(vim.bo.filetype, "cpp")
vim.cmd("bwipeout!")
expect(view("Shadelens export rust"), "offset_of!(Scene, jitter) == 64")
vim.cmd("bwipeout!")

-- A root signature and a heap.
vim.cmd.split(root .. "/tests/editors/project/root.hlsl")
wait_for_hint(7, "s0")
bindings = view("Shadelens bindings"):gsub(" +", " ")
expect(bindings, "descriptor heap\n heap image Texture2D<float4> use unknown")
expect(bindings, "root signature: 5 of 64 DWORDs")
expect(bindings, "1 UAV(u0) all costs 2\n static StaticSampler(s0) all costs 0")
press("q")

-- File types.
for name, filetype in pairs({ ["a.hlsli"] = "hlsl", ["a.task"] = "glsl", ["task.09af.task"] = "taskedit" }) do
  assert(vim.filetype.match({ filename = name }) == filetype, name)
end

-- Health and help.
vim.cmd("checkhealth shadelens")
wait_for("the server's version", function()
  return text_of(0):find("OK [^\n]*shadelens %d[^\n]*glslang") ~= nil
end)
vim.cmd.help(":Shadelens-layout")
expect(vim.fn.getline("."), ":Shadelens layout [all]")
assert(#complaints == 0, complaints[1])

-- Beside another server.
vim.lsp.config("shadelens", { settings = { shadelens = { navigation = false } } })
local quiet = vim.tbl_extend("force", vim.lsp.config.shadelens, { name = "quiet" })
local other = vim.lsp.get_client_by_id(vim.lsp.start(quiet, { bufnr = source }))
wait_for("the second server", function()
  return other.initialized
end)
assert(not other.server_capabilities.definitionProvider, "it still offers definitions")
