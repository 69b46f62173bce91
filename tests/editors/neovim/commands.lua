local t = require("harness")

local function status()
  return t.request("shaderlens/status", { textDocument = vim.lsp.util.make_text_document_params() })
end

local function becomes(field, value)
  t.eventually(function()
    t.equal(status()[field], value)
  end)
end

local function is_dimmed(text)
  t.go_to(text)
  return vim.iter(vim.lsp.semantic_tokens.get_at_pos() or {}):any(function(token)
    return token.modifiers.inactive
  end)
end

t.test("inspect shows bindings and layouts, and follows edits", function()
  t.open("lighting.hlsl")
  vim.cmd("Shaderlens inspect")
  t.shown("PSMain", "albedoMap", "Scene", "uvScale")
  t.go_to("uint lightCount")
  vim.fn.append(".", "    float fogDensity;")
  -- Neovim fires this only between keys.
  vim.cmd.doautocmd("TextChanged")
  t.shown("fogDensity")
end)

t.test("the code lens opens the report", function()
  t.open("blur.frag")
  local lenses = t.request("textDocument/codeLens", { textDocument = vim.lsp.util.make_text_document_params() })
  t.client():exec_cmd(lenses[1].command, { bufnr = vim.api.nvim_get_current_buf() })
  t.shown("ImageQuery", "weights")
end)

t.test("preprocess shows the headers' text", function()
  t.open("lighting.hlsl")
  vim.cmd("Shaderlens preprocess")
  t.equal(vim.bo[t.shown("Attenuate")].filetype, "hlsl")
end)

t.test("spirv says that it needs a compiler", function()
  t.open("blur.frag")
  vim.cmd("Shaderlens spirv")
  t.notified("glslang")
end)

t.test("a variant chooses the branch that is dimmed", function()
  t.open("lighting.hlsl")
  t.equal(vim.fn.getcompletion("Shaderlens variant ", "cmdline"), { "high", "low", "-" })
  for _, variant in ipairs({ "low", "high", "low" }) do
    vim.cmd("Shaderlens variant " .. variant)
    becomes("variant", variant)
    t.eventually(function()
      t.equal(is_dimmed("float4 projected"), variant == "low")
    end)
  end
  vim.cmd("Shaderlens")
  t.notified("variant low")
  vim.cmd("Shaderlens variant -")
  vim.cmd.colorscheme("habamax")
  t.equal(vim.api.nvim_get_hl(0, { name = "@lsp.mod.inactive" }).link, "Comment")
end)

t.test("the status leaves out what is not set", function()
  t.open("blur.frag")
  vim.cmd("Shaderlens status")
  t.notified("GLSL, fragment, entry point ")
end)

t.test("an entry point is chosen from a list", function()
  t.open("two.hlsl", "float4 VSMain() : SV_Position { return 0; }\nfloat4 PSMain() : SV_Target { return 1; }")
  for _, name in ipairs({ "VSMain", "PSMain" }) do
    vim.ui.select = function(choices, options, choose)
      choose(vim.iter(choices):find(function(choice)
        return vim.startswith(options.format_item(choice), name)
      end))
    end
    vim.cmd("Shaderlens entry")
    becomes("entry", name)
  end
end)

t.test("a header is seen from the file that is chosen", function()
  t.write("shared.hlsli", "float4 Read() { return tex.Sample(s, 0); }")
  local rest = '<float4> tex;\nSamplerState s;\n#include "shared.hlsli"\nfloat4 main() : SV_Target { return Read(); }'
  for name, type in pairs({ plain = "Texture2D", multi = "Texture2DMS" }) do
    t.open(name .. ".hlsl", type .. rest)
  end
  t.open("shared.hlsli")
  t.eventually(function()
    t.equal(#status().includers, 2)
  end)
  vim.cmd("Shaderlens context multi.hlsl")
  t.equal(t.only_error().code, "texture-method")
  vim.cmd("Shaderlens context plain.hlsl")
  t.eventually(function()
    t.equal(t.errors(), {})
  end)
end)

t.test("saving shaderlens.toml takes effect", function()
  t.open("lighting.hlsl")
  becomes("variants", { "high", "low" })
  vim.cmd.split("shaderlens.toml")
  vim.fn.append("$", { "[variants.ultra]", "defines = { SHADOWS = 2 }" })
  vim.cmd("silent write | close")
  becomes("variants", { "high", "low", "ultra" })
end)

t.test("mistakes in a command are explained", function()
  vim.cmd("Shaderlens inspect")
  t.notified("not attached")
  vim.cmd("Shaderlens inspekt")
  t.notified("no command inspekt")
  t.open("lighting.hlsl")
  vim.cmd("Shaderlens variant medium")
  t.notified("no variant is called medium")
end)

t.test("the health check finds the server", function()
  vim.cmd("silent checkhealth shaderlens")
  t.eventually(function()
    t.contains(t.text(), "OK shaderlens ", "Optional programs")
  end)
  assert(not t.text():find("ERROR"), t.text())
end)

t.test("the help file has its tags", function()
  vim.fn.mkdir("help/doc", "p")
  vim.fn.writefile(vim.fn.readfile(vim.api.nvim_get_runtime_file("doc/shaderlens.txt", false)[1]), "help/doc/a.txt")
  vim.cmd.helptags("help/doc")
  for _, name in ipairs(vim.fn.getcompletion("Shaderlens ", "cmdline")) do
    t.contains(table.concat(vim.fn.readfile("help/doc/tags"), "\n"), ":Shaderlens-" .. name)
  end
end)

t.test("rename works in and around a header that C++ owns, saved or not", function()
  t.write("shared.h", "static const float gain = 2;")
  t.open("gain.hlsl", '#include "shared.h"\nfloat4 main() : SV_Target { return gain; }')
  local shader = vim.api.nvim_get_current_buf()
  vim.cmd.split("shared.h")
  local header = vim.api.nvim_get_current_buf()
  t.go_to("gain")
  t.eventually(function()
    vim.cmd("Shaderlens rename level")
    vim.wait(200)
    t.contains(t.text(shader), "return level;")
  end)
  t.contains(t.text(), "float level =")

  vim.cmd.wincmd("p")
  t.go_to("level")
  vim.lsp.buf.rename("volume")
  t.eventually(function()
    t.contains(t.text(header), "float volume =")
  end)
  vim.fn.append("$", "static float other = absent + volume;")
  t.eventually(function()
    t.contains(t.only_error().message, "absent")
  end)
  t.equal(vim.diagnostic.get(header), {})
end)

t.test("a code action makes a dimmed branch the active one", function()
  t.open("lighting.hlsl")
  vim.cmd("Shaderlens variant low")
  t.eventually(function()
    t.equal(is_dimmed("float4 projected"), true)
  end)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, "Make this branch active")
    end,
  })
  becomes("variant", "high")
  vim.cmd("Shaderlens variant -")
end)
