local t = require("harness")

local SCRIPT = 'const é = 1, fragment = /* glsl */ `precision highp float;\nvoid main() { gl_FragColor = vec4(sin(1.0)).xyzq; }`;'

t.test("a shader in a string has diagnostics, hover and colours, and the code around it has none", function()
  t.open("scene.js", SCRIPT)
  t.go_to("xyzq")
  t.equal({ t.only_error().lnum, t.only_error().col }, { 1, vim.fn.col(".") - 1 })
  t.go_to("sin")
  t.contains(t.request("textDocument/hover").contents.value, "sin(")
  t.eventually(function()
    t.equal(vim.lsp.semantic_tokens.get_at_pos()[1].type, "function")
  end)
  t.go_to("fragment")
  for _, method in ipairs({ "hover", "completion", "definition", "prepareRename" }) do
    t.equal(t.request("textDocument/" .. method) or vim.NIL, vim.NIL)
  end
end)

t.test("a script is left alone until it has a shader", function()
  t.write("plain.js", "const a = 1;")
  vim.cmd.edit("plain.js")
  vim.wait(100)
  t.equal(vim.lsp.get_clients({ bufnr = 0 }), {})
  vim.fn.append("$", vim.split(SCRIPT, "\n"))
  vim.cmd("silent write")
  t.equal(t.only_error().code, "swizzle")
end)
