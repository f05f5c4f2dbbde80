-- The shader extensions that Neovim does not know.
vim.filetype.add({
  extension = {
    cginc = "hlsl",
    fx = "hlsl",
    fxh = "hlsl",
    glslh = "glsl",
    glsli = "glsl",
    hlsl = "hlsl",
    hlslh = "hlsl",
    hlsli = "hlsl",
    mesh = "glsl",
    slangh = "shaderslang",
    spvasm = "spvasm",
    task = function(path)
      -- Taskwarrior's `task edit` uses this extension too.
      return vim.fs.basename(path):match("^task%.%x+%.task$") and "taskedit" or "glsl"
    end,
    usf = "hlsl",
    ush = "hlsl",
    vs = "glsl",
  },
})

-- These extensions are also those of F#, C# and GrADS, none of which has `#version`.
local function glsl_if_versioned(_, buffer)
  local has_text = buffer and buffer > 0
  for _, line in ipairs(has_text and vim.api.nvim_buf_get_lines(buffer, 0, 50, false) or {}) do
    if line:match("^%s*#%s*version%s+%d") then
      return "glsl"
    end
  end
end
vim.filetype.add({ pattern = { [".*%.[cfg]s"] = glsl_if_versioned } })
