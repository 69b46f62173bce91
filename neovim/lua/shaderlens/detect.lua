--- Filetypes from content, for suffixes that other languages share. Each function returns nil when unsure.
local M = {}

local LINES_READ = 200

--- The start of the buffer without its comments, with a newline before each line.
local function code(buffer)
  if not buffer or buffer < 0 then
    return ""
  end
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, LINES_READ, false), "\n")
  return "\n" .. text:gsub("/%*.-%*/", ""):gsub("//[^\n]*", "")
end

-- Anchored at the start of a line, to pass over short shaders in another language's strings.
local signs = {
  glsl = {
    "\n[ \t]*#[ \t]*extension +GL_",
    "\nlayout *%([%w_]+ *[=,)]",
    "\nprecision +%l+p +float *;",
    "\nuniform +[%w_ ]+;",
    "\nvarying +[%w_ ]+;",
    "\nattribute +%l+%d +[%w_]+ *;",
    "\nvoid +main *%( *%)%s*{.*gl_%u",
  },
  hlsl = {
    "\ncbuffer +[%w_]+",
    "\n%[numthreads *%(",
    "\n[%w_<> \t]+: *register *%(",
    "\n[ \t]*float[234]? [^\n\"]*: *SV_%a",
  },
}

-- F#, V and JavaScript can hold a whole shader in a string that runs over many lines.
local function opens_string(text)
  return text:find('"""', 1, true) or text:find("`", 1, true) or text:find("= *r?['\"]\n")
end

--- GLSL, if the first thing in the file is `#version`.
function M.versioned(buffer)
  return code(buffer):find("^%s*#[ \t]*version +%d%d%d") and "glsl" or nil
end

function M.shader(buffer)
  if M.versioned(buffer) then
    return "glsl"
  end
  local text = code(buffer)
  if opens_string(text) then
    return nil
  end
  for _, filetype in ipairs({ "hlsl", "glsl" }) do
    for _, sign in ipairs(signs[filetype]) do
      if text:find(sign) then
        return filetype
      end
    end
  end
end

--- Unity's ShaderLab, as opposed to Godot's shaders.
function M.shaderlab(buffer)
  return code(buffer):find('^%s*Shader%s*"') and "shaderlab" or nil
end

return M
