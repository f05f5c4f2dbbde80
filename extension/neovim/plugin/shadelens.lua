vim.api.nvim_create_user_command("Shadelens", function(command)
  require("shadelens").run(command.args)
end, {
  nargs = "+",
  desc = "Layouts, bindings, generated code, twins, targets and variants of a shader",
  complete = function(_, line, cursor)
    return require("shadelens").complete(line:sub(1, cursor))
  end,
})

local events = vim.api.nvim_create_augroup("shadelens", {})
-- A rename loads buffers without entering them, and a shader may have come to include a file since it was loaded.
vim.api.nvim_create_autocmd({ "BufReadPost", "BufEnter", "BufFilePost", "FileType" }, {
  group = events,
  callback = vim.schedule_wrap(function(event)
    require("shadelens.recognition").on_enter(event.buf)
    require("shadelens.hosts").sync(event.buf)
  end),
})
vim.api.nvim_create_autocmd("LspAttach", {
  group = events,
  callback = function(event)
    if require("shadelens.client").is_ours(event.data.client_id) then
      -- The buffer counts as attached only after this event.
      vim.schedule(function()
        if vim.api.nvim_buf_is_loaded(event.buf) then
          require("shadelens.choices").restore(event.buf)
        end
      end)
    end
  end,
})

for group, link in pairs({
  ShadelensHeading = "Title",
  ShadelensInactive = "Comment",
  ShadelensLinked = "Visual",
  ShadelensOverlap = "DiagnosticError",
  ShadelensPadding = "Comment",
  ShadelensStale = "WarningMsg",
  ShadelensUnused = "Comment",
}) do
  vim.api.nvim_set_hl(0, group, { link = link, default = true })
end
