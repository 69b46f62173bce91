local t = require("harness")

local function status()
  return t.request("shaderlens/status", { textDocument = vim.lsp.util.make_text_document_params() })
end

local function errors_in(path)
  return vim.diagnostic.get(vim.fn.bufadd(path), { severity = vim.diagnostic.severity.ERROR })
end

t.test("picks outlive the buffer and the server", function()
  t.open("picked.hlsl", "float4 VSMain() : SV_Position { return 0; }\nfloat4 PSMain() : SV_Target { return 1; }")
  vim.cmd("Shaderlens entry PSMain")
  vim.cmd("Shaderlens variant low")
  local function is_kept()
    t.equal({ status().picked.entry, status().variant }, { "PSMain", "low" })
  end
  t.eventually(is_kept)
  local client = t.client()
  vim.cmd("bwipeout")
  t.open("picked.hlsl")
  is_kept()

  vim.cmd("bwipeout")
  client:stop()
  t.eventually(function()
    t.equal(vim.lsp.get_client_by_id(client.id), nil)
  end)
  t.open("picked.hlsl")
  is_kept()
  vim.cmd("Shaderlens variant -")
end)

t.test("a broken header shows in its includers, open or closed", function()
  t.write("closed.hlsl", '#include "tone.hlsli"\nfloat4 main() : SV_Target { return Tone(); }')
  t.write("tone.hlsli", "float Tone() { return 1; }")
  t.open("opened.hlsl", table.concat(vim.fn.readfile("closed.hlsl"), "\n"))
  t.open("tone.hlsli")
  for name, count in vim.spairs({ Tint = 1, Tone = 0 }) do
    vim.fn.setline(1, "float " .. name .. "() { return 1; }")
    vim.cmd("silent write")
    t.eventually(function()
      t.equal({ #errors_in("opened.hlsl"), #errors_in("closed.hlsl") }, { count, count })
    end)
  end
end)

t.test("shaderlens.toml is checked as it is typed, with no shader open", function()
  t.open("shaderlens.toml")
  vim.fn.append(0, { "incldue = []", 'language = "wgsl"' })
  t.eventually(function()
    t.equal(#t.errors(), 2)
  end)
  t.equal(t.errors()[1].lnum + t.errors()[2].lnum, 1)
end)

t.test("the whole workspace is checked into the quickfix list", function()
  t.open("blur.frag")
  vim.cmd("Shaderlens check")
  t.eventually(function()
    t.contains(vim.inspect(vim.fn.getqflist()), "cannot be filtered")
  end)
  vim.cmd.cclose()
end)
