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
  },
})
