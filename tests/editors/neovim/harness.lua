local M = {}

local TIMEOUT_MS = 30000
local tests = {}

--- What `vim.notify` was given during this test.
M.messages = {}

function M.test(name, body)
  table.insert(tests, { name = name, body = body })
end

function M.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.contains(text, ...)
  for _, part in ipairs({ ... }) do
    if not text:find(part, 1, true) then
      error(("expected %q in:\n%s"):format(part, text), 2)
    end
  end
end

--- Retries `check` until it raises no error, and returns its result.
function M.eventually(check)
  local deadline = vim.uv.hrtime() + TIMEOUT_MS * 1e6
  while true do
    -- Not as the condition of vim.wait, because a check may wait too.
    local ok, result = pcall(check)
    if ok then
      return result
    elseif vim.uv.hrtime() > deadline then
      error(result, 0)
    end
    vim.wait(20)
  end
end

function M.write(path, text)
  vim.fn.writefile(vim.split(text, "\n"), path)
end

function M.client()
  return assert(vim.lsp.get_clients({ name = "shaderlens", bufnr = 0 })[1], "the server is not attached")
end

--- Edits `path`, after writing `text` to it if given, and waits for the server.
function M.open(path, text)
  if text then
    M.write(path, text)
  end
  vim.cmd.edit(path)
  M.eventually(M.client)
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n")
end

--- Puts the cursor on the start of the first `text`.
function M.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V\\C" .. text, "c") > 0, "no " .. text)
end

function M.request(method, params)
  params = params or vim.lsp.util.make_position_params(0, M.client().offset_encoding)
  local response = assert(M.client():request_sync(method, params, TIMEOUT_MS, 0))
  assert(not response.err, vim.inspect(response.err))
  return response.result
end

function M.status()
  return M.request("shaderlens/status", { textDocument = vim.lsp.util.make_text_document_params() })
end

--- Waits for the pick too: the command returns before the server has it, and a later request could overtake it.
function M.pick(kind, name)
  vim.cmd.Shaderlens(kind .. " " .. (name or "-"))
  M.eventually(function()
    local picked = M.status().picked[kind]
    M.equal(picked ~= vim.NIL and picked or nil, name)
  end)
end

function M.errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

--- Waits for exactly one error, and returns it.
function M.only_error()
  return M.eventually(function()
    local errors = M.errors()
    assert(#errors == 1, "expected one error, got " .. vim.inspect(errors))
    return errors[1]
  end)
end

--- Waits until another window shows all the given texts, and returns its buffer.
function M.shown(...)
  local parts = { ... }
  return M.eventually(function()
    local window = vim.iter(vim.api.nvim_list_wins()):find(function(window)
      return window ~= vim.api.nvim_get_current_win()
    end)
    assert(window, "no other window: " .. vim.inspect(M.messages))
    local buffer = vim.api.nvim_win_get_buf(window)
    M.contains(M.text(buffer), unpack(parts))
    return buffer
  end)
end

function M.notified(text)
  M.eventually(function()
    M.contains(table.concat(M.messages, "\n"), text)
  end)
end

function M.run(modules)
  vim.opt.shortmess:append("FW")
  vim.notify = function(message)
    table.insert(M.messages, message)
  end
  vim.tbl_map(require, modules)

  local failures = 0
  for _, test in ipairs(tests) do
    M.messages, vim.v.errmsg = {}, ""
    local ok, problem = pcall(function()
      test.body()
      M.equal(vim.v.errmsg, "")
    end)
    io.stdout:write(ok and "ok    " or "FAIL  ", test.name, ok and "" or "\n" .. tostring(problem), "\n")
    io.stdout:flush()
    failures = failures + (ok and 0 or 1)
    vim.cmd("silent! %bwipeout!")
  end
  io.stdout:write(("Neovim: %d of %d passed\n"):format(#tests - failures, #tests))
  return failures == 0
end

return M
