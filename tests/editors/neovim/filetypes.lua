local t = require("harness")

local function filetype(name, text)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text, "\n"))
  return vim.filetype.match({ buf = buffer, filename = name }) or "none"
end

t.test("shaders get their filetype", function()
  for _, case in ipairs({
    { "a.hlsli", "", "hlsl" },
    { "a.usf", "", "hlsl" },
    { "a.spvasm", "", "spirv" },
    { "a.fs", "/* A\n licence */\n#version 330 core", "glsl" },
    { "a.fsh", "precision mediump float;", "glsl" },
    { "a.vs", "void main() {\n  gl_Position = vec4(0);\n}", "glsl" },
    { "a.task", "#version 460", "glsl" },
    { "a.mesh", "#version 460", "glsl" },
    { "a.h", "// Shared\n#version 450", "glsl" },
    { "a.vsh", "float4 main() : SV_Position { return 0; }", "hlsl" },
    { "a.shader", '// Unlit\nShader "Unlit/A" {', "shaderlab" },
  }) do
    t.equal({ case[1], filetype(case[1], case[2]) }, { case[1], case[3] })
  end
end)

t.test("other languages keep their files", function()
  for _, case in ipairs({
    { "a.fs", 'module A\nlet source = """\n#version 330\nuniform vec4 tint;\n"""', "fsharp" },
    { "a.fsh", "Profile: Patient", "fsh" },
    { "a.vsh", "import os\nprintln('a')", "v" },
    { "a.gs", "'open model.ctl'", "grads" },
    { "a.task", "# The 'task <id> edit' command", "taskedit" },
    { "a.mesh", "MeshVersionFormatted 1", "none" },
    { "a.shader", "shader_type spatial;\nuniform vec4 tint;", "gdshader" },
    { "a.h", 'const char *source = R"(\n#version 450\n)";', "cpp" },
  }) do
    t.equal({ case[1], filetype(case[1], case[2]) }, { case[1], case[3] })
  end
  t.equal(vim.filetype.match({ filename = "a.task" }), "taskedit")
end)

t.test("each filetype has comments and colours", function()
  for name, comment in pairs({ hlsl = "// %s", glsl = "// %s", shaderlab = "// %s", spirv = "; %s" }) do
    vim.api.nvim_set_current_buf(vim.api.nvim_create_buf(false, true))
    vim.bo.filetype = name
    t.equal({ vim.bo.commentstring, vim.b.current_syntax }, { comment, name })
  end
end)
