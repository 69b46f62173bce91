if vim.g.loaded_shaderlens then
  return
end
vim.g.loaded_shaderlens = true

vim.api.nvim_set_hl(0, "@lsp.mod.inactive", { link = "Comment", default = true })

vim.api.nvim_create_user_command("Shaderlens", function(options)
  require("shaderlens.command").run(options.args)
end, {
  nargs = "?",
  complete = function(lead, line)
    return require("shaderlens.command").complete(lead, line)
  end,
  desc = "Inspect a shader, or choose its variant, entry point or header context",
})

local group = vim.api.nvim_create_augroup("shaderlens", {})

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  group = group,
  pattern = { "*.h", "*.inc", "*.inl" },
  desc = "Tell shaderlens of unsaved text in headers that shaders may include",
  callback = function(event)
    require("shaderlens.headers").follow(event.buf)
  end,
})

vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  desc = "Tell shaderlens of saved headers and configuration: Neovim watches no files on Linux",
  callback = function(event)
    if package.loaded["vim.lsp"] and vim.fn.exists("#nvim.lsp.enable") == 1 then
      require("shaderlens.guests").reconsider(event.buf)
    end
    if package.loaded["vim.lsp"] then
      require("shaderlens.headers").send_all()
      require("shaderlens.client").file_saved(event.buf, event.match)
    end
  end,
})
