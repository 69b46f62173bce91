local t = require("harness")

local function pixel_shader(declarations, expression)
  return ("%s\nSamplerState s;\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target { return %s; }"):format(
    declarations,
    expression
  )
end

t.write("targets.hlsli", "Texture2DMS<float4> tex;")
for source, text in pairs({
  header = pixel_shader('#include "targets.hlsli"', "tex.Sample(s, uv)"),
  macro = pixel_shader("#define TARGET(name) Texture2DMS<float4> name\nTARGET(tex);", "tex.Sample(s, uv)"),
  array = pixel_shader("Texture2DMS<float4> tex[4];", "tex[1].Sample(s, uv)"),
  member = pixel_shader("struct Targets { Texture2DMS<float4> tex; };\nTargets targets;", "targets.tex.Sample(s, uv)"),
  parameter = pixel_shader(
    "float4 read(Texture2DMS<float4> from, SamplerState how, float2 at) { return from.Sample(how, at); }\n"
      .. "Texture2DMS<float4> tex;",
    "read(tex, s, uv)"
  ),
}) do
  t.test("Sample on a Texture2DMS is explained: " .. source, function()
    t.open(source .. "_ps.hlsl", text)
    local found = t.only_error()
    t.equal(found.code, "texture-method")
    t.equal(vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {}), { "Sample" })
    t.contains(found.message, "Texture2DMS", "multisampled", "Load(")
  end)
end

t.test("the quick fix changes Sample to Load, and the error goes", function()
  t.open("resolve.hlsl")
  local found = t.only_error()
  vim.fn.cursor(found.lnum + 1, found.col + 1)
  local first = true
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      local wanted = first and vim.startswith(action.title, "Read the nearest texel")
      first = first and not wanted
      return wanted
    end,
  })
  t.eventually(function()
    t.contains(t.text(), "scene.Load(")
    t.equal(t.errors(), {})
  end)
end)

for type, methods in pairs({
  Texture2DMS = { has = { "Load", "GetDimensions", "GetSamplePosition" }, lacks = { "Sample", "SampleLevel", "Gather" } },
  Texture3D = { has = { "Load", "Sample", "SampleLevel" }, lacks = { "SampleCmp", "Gather", "GetSamplePosition" } },
  TextureCube = { has = { "Sample", "SampleCmp", "Gather" }, lacks = { "Load" } },
}) do
  t.test("completion offers only what a " .. type .. " has", function()
    t.open(type .. ".hlsl", pixel_shader(type .. "<float4> tex;", "tex."))
    t.go_to("; }")
    local result = t.request("textDocument/completion")
    local offered = {}
    for _, item in ipairs(result.items or result) do
      offered[item.label] = true
    end
    for _, name in ipairs(methods.has) do
      assert(offered[name], name .. " is missing from " .. vim.inspect(offered))
    end
    for _, name in ipairs({ "float4", "saturate", "uv", unpack(methods.lacks) }) do
      assert(not offered[name], name .. " is offered")
    end
  end)
end

t.test("hover shows the overload of textureLod and its instruction", function()
  t.open("blur.frag")
  t.go_to("textureLod")
  vim.lsp.buf.hover()
  local text = t.text(t.shown("OpImageSampleExplicitLod"))
  assert(text:find("vec4 textureLod%(sampler2D [%w_]+, vec2 "), text)
  assert(text:find("OpImageSampleExplicitLod[^\n]*%f[%w]Lod%f[%W]"), text)
  assert(not text:find("sampler1D"), text)
end)

t.test("a file that was never saved is checked", function()
  t.open("unsaved.hlsl")
  vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.fn.readfile("resolve.hlsl"))
  t.equal(t.only_error().code, "texture-method")
end)

t.test("settings reach a running server", function()
  t.open("resolve.hlsl")
  t.only_error()
  local function configure(settings)
    t.client():notify("workspace/didChangeConfiguration", { settings = { shaderlens = settings } })
  end
  configure({ rules = { ["texture-method"] = "off" } })
  t.eventually(function()
    t.equal(t.errors(), {})
  end)
  configure({ codeLens = true })
  t.only_error()
end)
