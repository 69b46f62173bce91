--- Keeps the variants, entry points and includers that were picked, for each root.
local M = {}

local function path_for(root)
  return vim.fs.joinpath(vim.fn.stdpath("state"), "shaderlens", vim.fn.sha256(root or "/") .. ".json")
end

function M.load(root)
  local ok, picks = pcall(function()
    return vim.json.decode(table.concat(vim.fn.readfile(path_for(root))))
  end)
  return ok and picks or vim.empty_dict()
end

function M.save(root, picks)
  vim.fn.mkdir(vim.fs.dirname(path_for(root)), "p")
  vim.fn.writefile({ vim.json.encode(picks) }, path_for(root))
end

return M
