--- Files that belong to other servers, in which we serve only a part: shaders in strings, and our settings.
local M = {}

local hosts = { "javascript", "javascriptreact", "typescript", "typescriptreact", "html", "vue", "svelte", "python", "rust", "c", "cpp" }
local of_settings = { "toml", "json", "jsonc" }
local settings_files = { "shaderlens.toml", "shadertoolsconfig.json" }

-- A cheap test that errs toward yes. The server decides what is a shader.
local signs = { "%f[%w][gh]lsl%f[%W]", "#version %d", "gl_%u", "SV_", "%[numthreads", "void main ?%(", "mainImage", "vec[234] %a" }

M.filetypes = vim.list_extend(vim.list_slice(hosts), of_settings)

local function may_hold_shaders(buffer)
  local is_off = vim.tbl_get(vim.lsp.config.shaderlens, "settings", "shaderlens", "embedded") == false
  if is_off or require("shaderlens.headers").is_header(buffer) then
    return false
  end
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
  return vim.iter(signs):any(function(sign)
    return text:find(sign) ~= nil
  end)
end

--- Whether the buffer is another language's, with nothing of ours in it.
function M.is_declined(buffer)
  local filetype = vim.bo[buffer].filetype
  if vim.list_contains(of_settings, filetype) then
    return not vim.list_contains(settings_files, vim.fs.basename(vim.api.nvim_buf_get_name(buffer)))
  end
  return vim.list_contains(hosts, filetype) and not may_hold_shaders(buffer)
end

--- For a buffer that may have got its first shader.
function M.reconsider(buffer)
  local is_attached = #vim.lsp.get_clients({ name = "shaderlens", bufnr = buffer }) > 0
  if vim.list_contains(hosts, vim.bo[buffer].filetype) and not is_attached and not M.is_declined(buffer) then
    vim.api.nvim_exec_autocmds("FileType", { group = "nvim.lsp.enable", buffer = buffer })
  end
end

return M
