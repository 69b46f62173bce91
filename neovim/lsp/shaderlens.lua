local guests = require("shaderlens.guests")

-- Other plugins name GLSL's filetypes after the stage.
local filetypes = { "hlsl", "glsl", "shaderlab", "spirv", "vert", "frag", "comp", "geom", "tesc", "tese" }

---@type vim.lsp.Config
return {
  cmd = { "shaderlens", "lsp" },
  filetypes = vim.list_extend(filetypes, guests.filetypes),
  root_markers = { "shaderlens.toml", "shadertoolsconfig.json", ".git" },
  root_dir = function(buffer, attach)
    if not guests.is_declined(buffer) then
      attach(vim.fs.root(buffer, vim.lsp.config.shaderlens.root_markers))
    end
  end,
  before_init = function(params, config)
    -- Otherwise the first file could be checked before the settings arrive.
    local options = params.initializationOptions or vim.tbl_get(config, "settings", "shaderlens") or {}
    local picks = require("shaderlens.picks").load(config.root_dir)
    params.initializationOptions = vim.tbl_extend("force", options, { picks = picks })
  end,
  on_init = function()
    require("shaderlens.headers").send_all()
  end,
  handlers = {
    ["textDocument/publishDiagnostics"] = function(err, params, context)
      if not require("shaderlens.headers").is_sent(params.uri) then
        vim.lsp.handlers["textDocument/publishDiagnostics"](err, params, context)
      end
    end,
    ["shaderlens/picks"] = function(_, picks, context)
      require("shaderlens.picks").save(assert(vim.lsp.get_client_by_id(context.client_id)).root_dir, picks)
    end,
  },
  commands = {
    ["shaderlens.inspect"] = function(_, context)
      require("shaderlens.views").inspect(context.bufnr or vim.api.nvim_get_current_buf())
    end,
  },
}
