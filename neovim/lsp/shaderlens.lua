---@type vim.lsp.Config
return {
  cmd = { "shaderlens", "lsp" },
  -- Other plugins name GLSL's filetypes after the stage.
  filetypes = { "hlsl", "glsl", "shaderlab", "spirv", "vert", "frag", "comp", "geom", "tesc", "tese" },
  root_markers = { "shaderlens.toml", "shadertoolsconfig.json", ".git" },
  before_init = function(params, config)
    -- Otherwise the first file could be checked before the settings arrive.
    params.initializationOptions = params.initializationOptions or vim.tbl_get(config, "settings", "shaderlens")
  end,
  handlers = {
    ["textDocument/rename"] = function(...)
      require("shaderlens.rename").apply(...)
    end,
  },
  commands = {
    ["shaderlens.inspect"] = function(_, context)
      require("shaderlens.views").inspect(context.bufnr or vim.api.nvim_get_current_buf())
    end,
  },
}
