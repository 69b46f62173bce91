--- Parsing and completion of `:Shaderlens`.
local client = require("shaderlens.client")
local selection = require("shaderlens.select")
local views = require("shaderlens.views")

local M = {}

local actions = {
  check = client.check_workspace,
  inspect = views.inspect,
  preprocess = views.preprocess,
  spirv = views.spirv,
  status = selection.show_status,
}
local kinds = { "variant", "entry", "context" }

local function names()
  return vim.fn.sort(vim.list_extend({ "rename", unpack(kinds) }, vim.tbl_keys(actions)))
end

--- In a view, commands apply to its shader.
local function shader()
  return vim.b.shaderlens_source or vim.api.nvim_get_current_buf()
end

function M.run(arguments)
  local name, value = arguments:match("^%s*(%S*)%s*(.-)%s*$")
  local action = actions[name == "" and "status" or name]
  if action then
    action(shader())
  elseif name == "rename" then
    require("shaderlens.rename").run(value ~= "" and value or nil)
  elseif vim.list_contains(kinds, name) then
    selection.choose(shader(), name, value ~= "" and value or nil)
  else
    client.warn(("no command %s; there are %s"):format(name, table.concat(names(), ", ")))
  end
end

function M.complete(lead, line)
  local name = line:match("Sh%a*%s+(%S+)%s")
  local words = name and {} or names()
  local status = vim.list_contains(kinds, name) and client.status_now(shader())
  for _, choice in ipairs(status and selection.choices(name, status) or {}) do
    table.insert(words, choice.label)
  end
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
end

return M
