---@type vim.lsp.Config
return {
  cmd = { "shadelens", "lsp" },
  filetypes = { "glsl", "hlsl", "shaderslang" },
  root_markers = { ".git" },
}
