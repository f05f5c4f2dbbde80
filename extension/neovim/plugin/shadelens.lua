vim.api.nvim_create_user_command("Shadelens", function(command)
  require("shadelens").run(command.args)
end, {
  nargs = "+",
  desc = "Layouts, bindings, generated code, targets and variants of a shader",
  complete = function(_, line, cursor)
    return require("shadelens").complete(line:sub(1, cursor))
  end,
})

for group, link in pairs({
  ShadelensHeading = "Title",
  ShadelensInactive = "Comment",
  ShadelensLinked = "Visual",
  ShadelensOverlap = "DiagnosticError",
  ShadelensPadding = "Comment",
  ShadelensUnused = "Comment",
}) do
  vim.api.nvim_set_hl(0, group, { link = link, default = true })
end
