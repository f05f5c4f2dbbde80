---@type vim.lsp.Config
return {
  cmd = { "shadelens", "lsp" },
  filetypes = { "glsl", "hlsl", "shaderslang", "spvasm" },
  root_markers = { "shadelens.json", ".git" },
}
