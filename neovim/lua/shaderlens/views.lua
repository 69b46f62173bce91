--- Read-only windows with the server's text about a shader.
local client = require("shaderlens.client")

local M = {}

--- The buffer of each view, which the next shader reuses.
local buffers = {}

local function show(view, source, filetype, text)
  local buffer = buffers[view]
  if not (buffer and vim.api.nvim_buf_is_valid(buffer)) then
    buffer = vim.api.nvim_create_buf(false, true)
    buffers[view] = buffer
    vim.bo[buffer].bufhidden = "wipe"
    vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = buffer, desc = "Close the view" })
  end
  vim.api.nvim_buf_set_name(buffer, "shaderlens://" .. view)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text:gsub("%s+$", ""), "\r?\n"))
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].filetype = filetype
  vim.b[buffer].shaderlens_source = source
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, { split = "right" })
    vim.wo[window][0].wrap = false
    vim.wo[window][0].number = false
    vim.wo[window][0].relativenumber = false
  end
end

--- Refreshes the report as its shader changes, until its window closes.
local function follow(source)
  local report = buffers.inspect
  vim.api.nvim_create_autocmd({ "TextChanged", "InsertLeave", "DiagnosticChanged" }, {
    group = vim.api.nvim_create_augroup("shaderlens.inspect", {}),
    buffer = source,
    callback = function()
      if not vim.api.nvim_buf_is_valid(report) then
        return true
      end
      M.refresh()
    end,
  })
end

--- Updates the report, if it is on the screen.
function M.refresh()
  local report = buffers.inspect
  local function source_shown()
    return report and vim.fn.bufwinid(report) ~= -1 and vim.b[report].shaderlens_source
  end
  local source = source_shown()
  if source and #vim.lsp.get_clients({ name = "shaderlens", bufnr = source }) > 0 then
    client.request(source, "inspect", {}, function(result)
      if source_shown() == source then
        show("inspect", source, "shaderlens-report", result.text)
      end
    end)
  end
end

function M.inspect(source)
  client.request(source, "inspect", {}, function(result)
    show("inspect", source, "shaderlens-report", result.text)
    follow(source)
  end)
end

function M.preprocess(source)
  client.request(source, "status", {}, function(status)
    client.request(source, "preprocess", {}, function(result)
      show("preprocess", source, status.language, result.text)
    end)
  end)
end

function M.spirv(source)
  client.request(source, "spirv", {}, function(result)
    show("spirv", source, "spirv", result.text)
  end)
end

return M
