local M = {}

local health = vim.health
local TIMEOUT_MS = 5000

local function check_server(command)
  if type(command) ~= "table" then
    return health.info("`cmd` is a function, which is not checked")
  end
  local path = vim.fn.exepath(command[1])
  if path == "" then
    return health.error(("`%s` was not found"):format(command[1]), {
      "Run `cargo install --path server` in the shaderlens source, or put a released binary on PATH.",
      'Or give its place: vim.lsp.config("shaderlens", { cmd = { "/path/to/shaderlens", "lsp" } })',
    })
  end
  local result = vim.system({ path, "--version" }, { text = true }):wait(TIMEOUT_MS)
  if result.code == 0 then
    health.ok(("%s at %s"):format(vim.trim(result.stdout), path))
  else
    health.error(("`%s --version` failed: %s"):format(path, vim.trim(result.stderr)))
  end
end

local function check_clients()
  -- Neovim 0.11.0 and 0.11.1 cannot tell.
  if vim.lsp.is_enabled and not vim.lsp.is_enabled("shaderlens") then
    health.warn("not enabled", 'Add vim.lsp.enable("shaderlens") to your configuration.')
  end
  local clients = vim.lsp.get_clients({ name = "shaderlens" })
  for _, client in ipairs(clients) do
    health.ok("running in " .. (client.root_dir or "no project"))
  end
  if #clients == 0 then
    health.info("not running: it starts when a shader is opened")
  end
end

local function check_programs(settings)
  local compiler = settings.compiler or {}
  for _, program in ipairs({
    { "compiler.dxc", compiler.dxc, "", "a second opinion and SPIR-V for HLSL" },
    { "compiler.glslang", compiler.glslang, "", "a second opinion and SPIR-V for GLSL" },
    { "compiler.spirvDis", compiler.spirvDis, "spirv-dis", ":Shaderlens spirv" },
    { "clangFormat", settings.clangFormat, "clang-format", "formatting" },
  }) do
    local setting, chosen, default, purpose = unpack(program, 1, 4)
    local name = chosen or default
    if name == "" then
      health.info(("`%s` is not set; it gives %s"):format(setting, purpose))
    elseif vim.fn.executable(name) == 1 then
      health.ok(("`%s` is %s"):format(setting, vim.fn.exepath(name)))
    else
      local report = chosen and health.warn or health.info
      report(("`%s` was not found; it is needed for %s"):format(name, purpose))
    end
  end
end

function M.check()
  health.start("Server")
  if vim.fn.has("nvim-0.11") == 0 then
    return health.error("Neovim 0.11 or later is needed")
  end
  local config = vim.lsp.config.shaderlens
  check_server(config.cmd)
  check_clients()
  health.start("Optional programs")
  check_programs(vim.tbl_get(config, "settings", "shaderlens") or {})
end

return M
