-- A user's whole configuration, and then the tests. They run in a copy of examples/.
local here = vim.fs.dirname(debug.getinfo(1, "S").source:sub(2))
vim.opt.runtimepath:prepend(vim.fs.normalize(here .. "/../../../neovim"))
vim.lsp.enable("shaderlens")

package.path = here .. "/?.lua;" .. package.path
vim.api.nvim_create_autocmd("VimEnter", {
  callback = vim.schedule_wrap(function()
    local ok, passed = pcall(function()
      return require("harness").run({ "filetypes", "features", "commands", "workspace", "strings", "indent" })
    end)
    if not ok then
      io.stdout:write(passed, "\n")
    end
    vim.cmd(ok and passed and "qall!" or "cquit!")
  end),
})
