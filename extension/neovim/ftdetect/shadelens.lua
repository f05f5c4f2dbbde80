-- The shader extensions that Neovim does not know. It takes .task for Taskwarrior's.
vim.filetype.add({
  extension = {
    hlsl = "hlsl",
    hlsli = "hlsl",
    mesh = "glsl",
    spvasm = "spvasm",
    task = "glsl",
  },
})
