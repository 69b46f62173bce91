--- Rename in and around the `.h` files that C++ owns, whose buffers the server is not attached to.
local warn = require("shaderlens.client").warn

local M = {}

--- The server has only read what is saved of such a buffer, so its edits would land in the wrong places.
local function unsaved_and_unseen(edit, client)
  for uri in pairs(edit.changes or {}) do
    local buffer = vim.uri_to_bufnr(uri)
    if vim.bo[buffer].modified and not client.attached_buffers[buffer] then
      return vim.fn.fnamemodify(vim.uri_to_fname(uri), ":.")
    end
  end
end

--- The handler of `textDocument/rename`.
function M.apply(err, edit, context)
  if err or not edit then
    return warn(err and err.message or "there is nothing to rename here")
  end
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local unsaved = unsaved_and_unseen(edit, client)
  if unsaved then
    return warn(("save %s first: the rename changes it"):format(unsaved))
  end
  vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
end

--- Renames the word under the cursor, in any buffer of a workspace where the server runs.
function M.run(name)
  local buffer = vim.api.nvim_get_current_buf()
  local path = vim.api.nvim_buf_get_name(buffer)
  local client = vim.iter(vim.lsp.get_clients({ name = "shaderlens" })):find(function(client)
    return client.attached_buffers[buffer] or client.root_dir and vim.fs.relpath(client.root_dir, path)
  end)
  if not client then
    return warn("open a shader of this workspace first")
  elseif vim.bo.modified and not client.attached_buffers[buffer] then
    return warn("save this file first")
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local function send(new_name)
    if new_name then
      client:request("textDocument/rename", vim.tbl_extend("error", params, { newName = new_name }), M.apply)
    end
  end
  if name then
    send(name)
  else
    vim.ui.input({ prompt = "New name: ", default = vim.fn.expand("<cword>") }, send)
  end
end

return M
