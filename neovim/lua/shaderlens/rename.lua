--- Rename from a `.h` that C++ owns, whose buffer the server is not attached to.
local client = require("shaderlens.client")

local M = {}

--- Renames the word under the cursor, in any buffer of a workspace where the server runs.
function M.run(name)
  local server = client.of_workspace(vim.api.nvim_get_current_buf())
  if not server then
    return
  end
  local params = vim.lsp.util.make_position_params(0, server.offset_encoding)
  local function apply(err, edit)
    if err or not edit then
      return client.warn(err and err.message or "there is nothing to rename here")
    end
    vim.lsp.util.apply_workspace_edit(edit, server.offset_encoding)
  end
  local function send(new_name)
    if new_name then
      server:request("textDocument/rename", vim.tbl_extend("error", params, { newName = new_name }), apply)
    end
  end
  if name then
    send(name)
  else
    vim.ui.input({ prompt = "New name: ", default = vim.fn.expand("<cword>") }, send)
  end
end

return M
