--- The choice of variant, entry point and header context.
local client = require("shaderlens.client")

local M = {}

local DEFAULT = "-"

local function relative_path(uri)
  return vim.fn.fnamemodify(vim.uri_to_fname(uri), ":~:.")
end

local kinds = {
  variant = { title = "variant", list = "variants", none = "no variants; add [variants.NAME] to shaderlens.toml" },
  entry = { title = "entry point", list = "entryPoints", none = "this file has no entry points" },
  context = { title = "header context", list = "includers", none = "no known file includes this one" },
}

--- What can be chosen for `kind`, the default last.
---@return { label: string, value: string? }[]
function M.choices(kind, status)
  local choices = vim.tbl_map(function(item)
    local value = kind == "entry" and item.name or item
    return { label = kind == "context" and relative_path(value) or value, value = value }
  end, status[kinds[kind].list])
  table.insert(choices, { label = DEFAULT })
  return choices
end

--- Selects the choice called `label`, or asks for one.
function M.choose(buffer, kind, label)
  local function apply(choice)
    if choice then
      client.request(buffer, "select", { kind = kind, value = choice.value or vim.NIL }, function()
        require("shaderlens.views").refresh()
      end)
    end
  end

  client.request(buffer, "status", {}, function(status)
    local choices = M.choices(kind, status)
    if label then
      for _, choice in ipairs(choices) do
        if choice.label == label then
          return apply(choice)
        end
      end
      return client.warn(("no %s is called %s"):format(kinds[kind].title, label))
    end
    if #choices == 1 then
      return client.warn(kinds[kind].none)
    end
    vim.ui.select(choices, {
      prompt = "Choose the " .. kinds[kind].title,
      format_item = function(choice)
        return (choice.value and choice.label or "(default)") .. (choice.value == status.picked[kind] and " *" or "")
      end,
    }, apply)
  end)
end

function M.show_status(buffer)
  client.request(buffer, "status", {}, function(status)
    local facts = { status.language:upper() }
    facts[#facts + 1] = status.stage
    facts[#facts + 1] = status.entry and "entry point " .. status.entry
    facts[#facts + 1] = status.variant and "variant " .. status.variant
    facts[#facts + 1] = status.context and "seen from " .. relative_path(status.context)
    vim.notify(table.concat({ table.concat(facts, ", "), unpack(status.assumptions) }, "\n"))
  end)
end

return M
