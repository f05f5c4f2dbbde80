-- Work across the files of a project. Run it as neovim.lua is run.
-- The offsets are those of std140, and of std430 in a structured buffer.
local t = dofile(arg[1] .. "/tests/editors/neovim_support.lua")

local project = vim.fn.tempname()
vim.fn.mkdir(project)
for name in vim.fs.dir(t.root .. "/tests/editors/engine") do
  assert(vim.uv.fs_copyfile(t.root .. "/tests/editors/engine/" .. name, project .. "/" .. name))
end
vim.cmd.cd(project)

local function put_cursor_on(line, word)
  vim.api.nvim_win_set_cursor(0, { line, assert(vim.fn.getline(line):find(word, 1, true)) - 1 })
end

local function go_to_definition(line, word, file)
  put_cursor_on(line, word)
  vim.lsp.buf.definition()
  t.wait_for(file, function()
    return vim.fn.expand("%:t") == file
  end)
end

local function wait_for_status(text)
  t.wait_for(text, function()
    return vim.b.shadelens_status == text
  end)
end

local function server_names(method)
  return vim.tbl_map(function(server)
    return server.name
  end, vim.lsp.get_clients({ bufnr = 0, method = method }))
end

local function close_all()
  vim.cmd("silent %bwipeout!")
end

-- Stands in for a C++ server.
vim.lsp.config("cpp", {
  filetypes = { "c", "cpp" },
  cmd = function()
    local capabilities = {
      hoverProvider = true,
      inlayHintProvider = true,
      renameProvider = true,
      documentFormattingProvider = true,
    }
    local answers =
      { initialize = { capabilities = capabilities }, ["textDocument/hover"] = { contents = "C++ says hello" } }
    local function pass() end
    return {
      request = function(method, _, answer)
        vim.schedule(function()
          answer(nil, answers[method])
        end)
        return true, 1
      end,
      notify = pass,
      is_closing = pass,
      terminate = pass,
    }
  end,
})
vim.lsp.enable("cpp")

-- A host file starts the server in a repository that has shaders, and in no other.
local plain, twins = vim.fn.tempname(), vim.fn.tempname()
for folder, names in pairs({ [plain] = { "renderer.h" }, [twins] = { "renderer.h", "lamp.frag" } }) do
  vim.fn.mkdir(folder .. "/.git", "p")
  for _, name in ipairs(names) do
    assert(vim.uv.fs_copyfile(t.root .. "/tests/editors/twins/" .. name, folder .. "/" .. name))
  end
end
vim.cmd.edit(plain .. "/renderer.h")
vim.cmd.edit(twins .. "/renderer.h")
t.wait_for_diagnostic(4, "host-mismatch")
local servers = vim.lsp.get_clients({ name = "shadelens", _uninitialized = true })
assert(#servers == 1 and servers[1].root_dir == twins, "it started in a project with no shaders")
assert(vim.deep_equal(server_names(), { "cpp" }), "it attached to the host file")

-- Its unsaved text is compared, and twins lead both ways.
local function go_to_twin(line, word, file, twin_line)
  put_cursor_on(line, word)
  vim.cmd("Shadelens twin")
  t.wait_for(file, function()
    return vim.fn.expand("%:t") == file
  end)
  assert(vim.fn.line(".") == twin_line and vim.fn.expand("<cword>") == word, vim.fn.getline("."))
end
local function wait_for_no_diagnostic()
  t.wait_for("the mismatch go", function()
    return #vim.diagnostic.get(0) == 0
  end)
end
vim.fn.append(3, "    float padding[3];")
wait_for_no_diagnostic()
go_to_twin(5, "origin", "lamp.frag", 5)
t.wait_for_hint(4, "offset 0, size 4, padding 12")
go_to_twin(3, "Lamp", "renderer.h", 2)
vim.fn.deletebufline("", 4)
t.wait_for_diagnostic(4, "host-mismatch")
servers[1]:stop()
wait_for_no_diagnostic()
close_all()

-- A header is served before any shader is open, and one that no shader includes is not.
vim.cmd.edit("host.h")
local host = vim.api.nvim_get_current_buf()
vim.cmd.edit("common.inc")
t.wait_for_hint(3, "offset 16, size 12, padding 4")
assert(vim.bo.filetype == "glsl", vim.bo.filetype)
assert(#vim.lsp.get_clients({ bufnr = host, name = "shadelens" }) == 0, "it took host.h")
close_all()

-- A header is read as part of the shader and the variant that the user came from.
vim.cmd.edit("lit.frag")
t.wait_for_hint(14, "offset 96, size 4")
vim.cmd("Shadelens variant high")
t.wait_for_hint(14, "offset 128, size 4")
go_to_definition(12, "Light", "common.h")
t.wait_for_hint(9, "offset 80, size 4, padding 12")

-- It stays the C++ server's.
assert(vim.bo.filetype == "cpp", vim.bo.filetype)
local hover = t.hover_at(9, "reach")
t.expect(hover, "offset 80, size 4")
t.expect(hover, "C++ says hello")
for _, method in ipairs({ "textDocument/rename", "textDocument/formatting" }) do
  assert(vim.deep_equal(server_names(method), { "cpp" }), method)
end
assert(#t.marked(0, "shadelens.inactive") == 0, "it dims what C++ reads")
local header = vim.api.nvim_get_current_buf()

-- Its unsaved text reaches the includer, whether that is hidden or shown at the time.
vim.fn.append(9, "vec4 added;")
t.wait_for_hint(10, "offset 96, size 16")
t.wait_until_idle()
vim.cmd("noautocmd buffer lit.frag") -- as a preview would
t.wait_for_hint(14, "offset 144, size 4")
vim.api.nvim_buf_set_lines(header, 9, 10, true, {})
t.wait_for_hint(14, "offset 128, size 4")

-- An edit of a buffer that is shown, but is not the current one.
local beside = vim.api.nvim_open_win(header, false, { split = "right" })
local function wait_for_hint_beside(line, label)
  t.wait_for(label, function()
    return t.hints_on(line, header) == label
  end)
end
wait_for_hint_beside(7, "offset 0, size 12, padding 4")
t.wait_until_idle()
vim.api.nvim_buf_set_text(header, 6, 4, 6, 8, { "vec2" })
wait_for_hint_beside(7, "offset 0, size 8, padding 8")
vim.api.nvim_buf_set_text(header, 6, 4, 6, 8, { "vec3" })
wait_for_hint_beside(7, "offset 0, size 12, padding 4")
vim.api.nvim_win_close(beside, true)

-- A picked variant and target outlast the buffer, the server and the session.
vim.cmd("Shadelens target opengl")
wait_for_status("opengl · high")
t.wait_for("the choice kept", function()
  return vim.tbl_count(vim.g.SHADELENS_CHOICES[vim.uri_from_bufnr(0)]) == 2
end)
local shada = vim.fn.tempname()
vim.cmd("wshada! " .. vim.fn.fnameescape(shada))
vim.g.SHADELENS_CHOICES = nil
vim.cmd.buffer(header)
t.wait_for_hint(9, "offset 80, size 4, padding 12")
vim.lsp.get_clients({ name = "shadelens" })[1]:stop()
t.wait_for("the server stop", function()
  return #vim.lsp.get_clients({ name = "shadelens", _uninitialized = true }) == 0
end)
-- Its hints go with it, though the C++ server stays.
t.wait_for_hint(9, "")
close_all()
vim.cmd("rshada! " .. vim.fn.fnameescape(shada))
vim.cmd.edit("lit.frag")
wait_for_status("opengl · high")
vim.cmd("Shadelens target (default)")
vim.cmd("Shadelens variant (default)")
t.wait_for("the choices forgotten", function()
  return vim.g.SHADELENS_CHOICES == nil
end)

-- The IR's marks follow an edit, and it says so while it is out of date.
local listing = t.open_listing()
local function linked_text()
  return table.concat(vim.tbl_map(function(line)
    return vim.fn.getbufoneline(listing, line)
  end, t.marked(listing, "shadelens.ir")))
end
local function heading()
  return vim.wo[vim.fn.bufwinid(listing)].winbar
end
local function replace_line(line, ...)
  vim.api.nvim_buf_set_lines(0, line - 1, line, true, { ... })
  vim.api.nvim_exec_autocmds("TextChanged", { buffer = 0 })
end
t.move_to(20)
t.expect(linked_text(), "OpFunctionCall")
replace_line(19, "void main() {", "result = sqrt(vec4(scene.exposure));")
assert(vim.fn.line(".") == 21 and linked_text() == "", "the old marks stayed")
t.wait_for("the marks of the new code", function()
  return t.text_of(listing):find("Sqrt")
    and linked_text():find("OpFunctionCall")
    and not linked_text():find("Sqrt")
end)
replace_line(20, "oops;")
t.wait_for("that the IR is out of date", function()
  return heading():find("Out of date: .*oops") ~= nil
end)
assert(linked_text() == "", "code that is out of date is marked")
replace_line(20)
t.wait_for("that it is current", function()
  return heading() == ""
end)
vim.api.nvim_buf_delete(listing, { force = true })

-- Completion, with a member's offset.
local offered
vim.fn.complete = function(_, items)
  offered = items
end
vim.fn.append(21, "result.g = scene. ")
vim.api.nvim_win_set_cursor(0, { 22, 17 })
vim.keymap.set("i", "<F2>", function()
  vim.lsp.omnifunc(1, "")
  t.wait_for("completions", function()
    return offered ~= nil
  end)
end)
assert(vim.bo.omnifunc == "v:lua.vim.lsp.omnifunc", vim.bo.omnifunc)
t.press("i<F2><Esc>")
local exposure = vim.iter(offered):find(function(item)
  return item.word == "exposure"
end)
t.expect(exposure.abbr .. exposure.menu, "offset 96")

-- A signature.
vim.fn.setline(22, "result.rgb = fogged(result.rgb, 0.5);")
put_cursor_on(22, "0.5")
t.expect(t.float_of(vim.lsp.buf.signature_help), "fogged(vec3 colour, float amount)")

-- A rename across files, a header of C++'s among them.
put_cursor_on(12, "Light")
vim.lsp.buf.rename("Lamp")
t.wait_for("the new name", function()
  return vim.fn.getline(12):find("Lamp sun") ~= nil
end)
t.expect(t.text_of(vim.fn.bufnr("common.h")), "struct Lamp {")
t.expect(t.text_of(vim.fn.bufnr("ambient.comp")), "buffer Lights { Lamp lights[]; }")
-- The header is not saved, and was never entered.
vim.fn.append(11, "vec4 first;")
t.wait_for_hint(15, "offset 112, size 4")

-- Semantic tokens, but none in the header.
t.wait_for("a type's token", function()
  local token = vim.lsp.semantic_tokens.get_at_pos(0, 12, 5)[1]
  return token ~= nil and token.type == "struct"
end)
assert(
  #(vim.lsp.semantic_tokens.get_at_pos(vim.fn.bufnr("common.h"), 5, 8) or {}) == 0,
  "it colours the header"
)

-- Formatting.
vim.fn.setline(23, "result.b=1+2 ;")
vim.lsp.buf.format({ timeout_ms = 60000 })
t.expect(t.text_of(0), "result.b = 1 + 2;")
close_all()

-- Shaders with other extensions.
vim.cmd.edit("sky.vs")
t.wait_for_hint(4, "offset 8, size 8")
vim.cmd.edit("sky.fs")
t.wait_for_hint(4, "offset 16, size 16")
assert(vim.filetype.match({ filename = "a.cs" }) == "cs", "it took C#")

-- A Slang module has its importer's rule.
vim.cmd.edit("step.slang")
t.wait_for_hint(3, "set 0, binding 0 (auto)")
go_to_definition(3, "Particle", "particle.slang")
t.wait_for_hint(4, "offset 12, size 4")

-- Namesakes, and the cursor at the end of a struct's name.
vim.cmd.edit("names.hlsl")
t.wait_for_hint(6, "offset 4, size 4")
for _, case in ipairs({ { 2, "float2", "B::Data" }, { 5, " inner", "A::Data" } }) do
  put_cursor_on(case[1], case[2])
  t.view("Shadelens layout")
  t.expect(vim.api.nvim_win_get_config(0).title[1][1], case[3])
  t.press("q")
end

-- A register that the root signature does not cover.
local bindings = t.view("Shadelens bindings"):gsub(" +", " ")
t.expect(bindings, "t5 others StructuredBuffer<B::Data> not in the root signature")
t.press("q")

-- An unused slot has a contrast of 4.5:1, as WCAG 2 defines it, in the default colours.
local function luminance(colour)
  local sum = 0
  for at, weight in ipairs({ 0.0722, 0.7152, 0.2126 }) do
    local value = math.floor(colour / 256 ^ (at - 1)) % 256 / 255
    sum = sum + weight * (value <= 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4)
  end
  return sum + 0.05
end
for _, background in ipairs({ "light", "dark" }) do
  vim.o.background = background
  local text = luminance(vim.api.nvim_get_hl(0, { name = "ShadelensUnused", link = false }).fg)
  local behind = luminance(vim.api.nvim_get_hl(0, { name = "NormalFloat", link = false }).bg)
  assert(math.max(text / behind, behind / text) >= 4.5, background)
end
assert(#t.complaints == 0, t.complaints[1])

-- A bad key in shadelens.json is marked once, and a syntax error is what `ir` complains of.
local function wait_for_one_mark(part)
  t.wait_for(part, function()
    local marks = vim.diagnostic.get(vim.uri_to_bufnr(vim.uri_from_fname(project .. "/shadelens.json")))
    return #marks == 1 and marks[1].message:find(part, 1, true) ~= nil
  end)
end
vim.fn.writefile({ '{ "varients": {} }' }, "shadelens.json")
wait_for_one_mark("did you mean 'variants'")
vim.fn.writefile({ "{", '"language" "glsl" }' }, "shadelens.json")
wait_for_one_mark("':'")
t.wait_for("that this shader has been read again", function()
  local first = vim.diagnostic.get(0, { lnum = 0 })[1]
  return first ~= nil and first.message:find("shadelens.json:2", 1, true) ~= nil
end)
vim.cmd("Shadelens ir")
t.wait_for("a complaint", function()
  return #t.complaints > 0
end)
t.expect(t.complaints[1], "until the settings are corrected: shadelens.json:2")
