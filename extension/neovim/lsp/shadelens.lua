---@type vim.lsp.Config
return {
  cmd = { require("shadelens.client").executable(), "lsp" },
  filetypes = { "glsl", "hlsl", "shaderslang", "spvasm" },
  root_markers = { "shadelens.json", ".git" },
  capabilities = { experimental = { shadelensStatus = true } },
  handlers = {
    ["shadelens/status"] = function(_, status)
      require("shadelens.status").receive(status)
    end,
  },
  -- What the server offers depends on the settings, so it needs them from the start.
  before_init = function(params, config)
    if next(config.settings or {}) and not params.initializationOptions then
      params.initializationOptions = config.settings
    end
  end,
}
