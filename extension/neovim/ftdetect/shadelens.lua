-- The shader extensions that Neovim does not know. It takes .task for Taskwarrior's.
vim.filetype.add({
  extension = {
    glslh = "glsl",
    glsli = "glsl",
    hlsl = "hlsl",
    hlslh = "hlsl",
    hlsli = "hlsl",
    mesh = "glsl",
    slangh = "shaderslang",
    spvasm = "spvasm",
    task = "glsl",
    usf = "hlsl",
    ush = "hlsl",
  },
})
