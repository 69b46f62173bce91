--- The server's own requests, which docs/protocol.md describes.
local M = {}

local COMPLETION_TIMEOUT_MS = 1000

function M.warn(message)
  vim.notify("shaderlens: " .. message, vim.log.levels.WARN)
end

local function attached(buffer)
  return vim.lsp.get_clients({ name = "shaderlens", bufnr = buffer })[1]
end

local function document(buffer)
  return { textDocument = vim.lsp.util.make_text_document_params(buffer) }
end

--- Neovim 0.12 decodes `null` as `vim.NIL`, which counts as true.
local function without_nulls(value)
  if value == vim.NIL then
    return nil
  end
  return type(value) == "table" and vim.tbl_map(without_nulls, value) or value
end

--- Sends `shaderlens/{name}`. A failure is shown to the user, and does not reach `on_result`.
function M.request(buffer, name, params, on_result)
  local client = attached(buffer)
  if not client then
    return M.warn("not attached to this buffer; see :checkhealth shaderlens")
  end
  client:request("shaderlens/" .. name, vim.tbl_extend("error", document(buffer), params), function(err, result)
    result = without_nulls(result)
    if err then
      M.warn(err.message)
    elseif result == nil and name ~= "select" then
      M.warn("the server has no shader in this buffer")
    else
      on_result(result)
    end
  end, buffer)
end

--- The status, or nil, for callers that cannot wait for a callback.
function M.status_now(buffer)
  local client = attached(buffer)
  local response = client and client:request_sync("shaderlens/status", document(buffer), COMPLETION_TIMEOUT_MS, buffer)
  return response and without_nulls(response.result)
end

--- The server that is attached to the buffer, or else the one whose root holds its file. Warns if there is none.
function M.of_workspace(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local server = attached(buffer) or vim.iter(vim.lsp.get_clients({ name = "shaderlens" })):find(function(client)
    return client.root_dir and vim.fs.relpath(client.root_dir, path) ~= nil
  end)
  return server or M.warn("open a shader of this workspace first")
end

--- Checks every shader, and lists the problems in the quickfix list.
function M.check_workspace(buffer)
  local server = M.of_workspace(buffer)
  if server then
    server:request("workspace/executeCommand", { command = "shaderlens.checkWorkspace" }, function()
      vim.diagnostic.setqflist({ severity = { min = vim.diagnostic.severity.WARN } })
    end)
  end
end

function M.file_saved(buffer, path)
  for _, client in ipairs(vim.lsp.get_clients({ name = "shaderlens" })) do
    if not client.attached_buffers[buffer] then
      local change = { uri = vim.uri_from_fname(path), type = vim.lsp.protocol.FileChangeType.Changed }
      client:notify("workspace/didChangeWatchedFiles", { changes = { change } })
    end
  end
end

return M
