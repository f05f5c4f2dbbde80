local M = {}

---@param command string
local function check_server(command)
  if vim.fn.executable(command) ~= 1 then
    return vim.health.error(("'%s' is not an executable"):format(command), {
      "Put shadelens on PATH, or name it:",
      'vim.lsp.config("shadelens", { cmd = { "/path/to/shadelens", "lsp" } })',
    })
  end
  local run = vim.system({ command, "--version" }, { text = true }):wait(30000)
  if run.code == 0 then
    vim.health.ok(("%s: %s"):format(vim.fn.exepath(command), vim.trim(run.stdout)))
  else
    vim.health.error(("'%s' does not start: %s"):format(command, vim.trim(run.stderr)), {
      "A packaged server needs Linux on x86-64 with glibc 2.34 or newer; elsewhere, build it.",
    })
  end
end

function M.check()
  vim.health.start("shadelens")
  if vim.fn.has("nvim-0.11") ~= 1 then
    return vim.health.error("This Neovim is too old", { "Install Neovim 0.11 or newer." })
  end
  local command = vim.lsp.config.shadelens.cmd
  if type(command) == "table" then
    check_server(command[1])
  end

  local clients = vim.lsp.get_clients({ name = "shadelens" })
  for _, client in ipairs(clients) do
    vim.health.ok(("running in %s"):format(client.root_dir or "no project"))
  end
  if #clients == 0 then
    vim.health.info('Not running. It starts when a shader is opened, after vim.lsp.enable("shadelens").')
  end
  if not vim.lsp.inlay_hint.is_enabled() then
    vim.health.info("Offsets and slots are inlay hints: vim.lsp.inlay_hint.enable() shows them everywhere.")
  end
end

return M
