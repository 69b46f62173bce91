--- The `.h` files that C++ owns and shaders include. The server is not attached to them, but must see unsaved text.
local M = {}

--- For each client, the URIs whose text it has.
local sent = setmetatable({}, { __mode = "k" })

function M.is_header(buffer)
  return vim.list_contains({ "h", "inc", "inl" }, vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":e"))
end

function M.is_sent(uri)
  return vim.iter(vim.tbl_values(sent)):any(function(uris)
    return uris[uri]
  end)
end

--- Tells each server of the buffer's text while that is unsaved, and else leaves it to read the disk.
local function send(buffer, uri)
  local is_unsaved = vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].modified
  for _, client in ipairs(vim.lsp.get_clients({ name = "shaderlens" })) do
    sent[client] = sent[client] or {}
    local was_sent = sent[client][uri]
    if is_unsaved and not client.attached_buffers[buffer] then
      local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n") .. "\n"
      local document = { uri = uri, version = vim.b[buffer].changedtick, languageId = "cpp", text = text }
      local method = was_sent and "textDocument/didChange" or "textDocument/didOpen"
      client:notify(method, { textDocument = document, contentChanges = { { text = text } } })
      sent[client][uri] = true
    elseif was_sent then
      client:notify("textDocument/didClose", { textDocument = { uri = uri } })
      sent[client][uri] = nil
    end
  end
end

function M.send_all()
  vim.schedule(function()
    for buffer in vim.iter(vim.api.nvim_list_bufs()):filter(M.is_header) do
      send(buffer, vim.uri_from_bufnr(buffer))
    end
  end)
end

--- No autocommand fires for an edit of a buffer that is not the current one, as a rename makes.
function M.follow(buffer)
  local uri = vim.uri_from_bufnr(buffer)
  local is_due = false
  local function send_soon()
    if is_due or not package.loaded["vim.lsp"] then
      return
    end
    is_due = true
    vim.schedule(function()
      is_due = false
      send(buffer, uri)
    end)
  end
  vim.api.nvim_buf_attach(buffer, false, { on_lines = send_soon, on_detach = send_soon })
end

return M
