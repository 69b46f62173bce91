--- Indentation by brackets. `cindent` takes attributes for unfinished statements, and semantics for labels.
local M = {}

local KEEP = -1
local closers = { ["{"] = "}", ["("] = ")", ["["] = "]" }

---@class Level A bracket that is open, or the file.
---@field bracket string?
---@field line integer The line whose indentation it goes by.
---@field column integer? Where the text after it starts, from the first word of its line.
---@field statement string What has been read of an unfinished statement, without what is in brackets.
---@field start integer? That statement's first line, or the line of its last `if`, `for` or `else`.
---@field is_list boolean? Commas end its items.
---@field has_label boolean?

local function new_scan()
  return { next = 1, levels = { { line = 0, statement = "" } }, at_conditionals = {} }
end

--- Blanks out comments and strings.
local function code_of(scan, text)
  local code = ""
  while text ~= "" do
    if scan.in_comment then
      local _, last = text:find("*/", 1, true)
      scan.in_comment = not last
      code, text = code .. (" "):rep(last or #text), text:sub((last or #text) + 1)
    else
      local first = text:find('["/]') or #text + 1
      local rest = text:sub(first)
      local skipped = rest:match("^//.*") or rest:match("^/%*") or rest:match('^".-"')
      scan.in_comment = skipped == "/*"
      code = code .. text:sub(1, first - 1) .. (skipped and (" "):rep(#skipped) or rest:sub(1, 1))
      text = rest:sub(#(skipped or " ") + 1)
    end
  end
  return code
end

--- Each arm of an `#if` starts from the same brackets.
local function read_directive(scan, name)
  local saved = scan.at_conditionals
  if name:find("^if") then
    table.insert(saved, vim.deepcopy(scan.levels))
  elseif name:find("^el") and #saved > 0 then
    scan.levels = vim.deepcopy(saved[#saved])
  elseif name == "endif" then
    table.remove(saved)
  end
end

local function is_control(statement)
  local word = statement:match("(%w+)%s*%(%)%s*$")
  return word == "if" or word == "for" or word == "while" or statement:find("%f[%w_]else%s*$") ~= nil
end

--- Attributes, a layout or a template's heading, after which the statement itself is still to come.
local function is_preamble(statement)
  local rest = statement:gsub("%[%]", ""):gsub("layout%s*%(%)", ""):gsub("template%s*%b<>", "")
  return not rest:find("%S")
end

local function read_character(scan, character, rest, column)
  local level = scan.levels[#scan.levels]
  if character == closers[level.bracket] then
    table.remove(scan.levels)
    local outer = scan.levels[#scan.levels]
    outer.statement = character == "}" and not level.is_list and "" or outer.statement .. character
    return
  end
  local is_label = character == ":" and (level.statement:find("^%s*case%f[%W]") or level.statement:find("^%s*default%s*$"))
  if character == ";" or is_label or character == "," and level.is_list then
    level.statement, level.has_label = "", level.has_label or is_label
    return
  end
  local follows_heading = is_preamble(level.statement) or is_control(level.statement)
  if follows_heading and character:find("%S") and (character ~= "{" or not level.statement:find("%S")) then
    level.statement, level.start = "", scan.next
  end
  if closers[character] then
    local is_block = character == "{"
    local is_list = level.is_list or level.statement:find("=%s*$") or level.statement:find("^%s*enum%f[%W]")
    table.insert(scan.levels, {
      bracket = character,
      line = is_block and level.start or scan.next,
      column = not is_block and rest:find("%S") and column or nil,
      statement = "",
      is_list = is_block and is_list,
    })
  end
  level.statement = level.statement .. character
end

local function read_line(scan, text)
  local code = code_of(scan, text)
  local directive = not scan.in_macro and code:match("^%s*#%s*(%a*)")
  if directive or scan.in_macro then
    read_directive(scan, directive or "")
    scan.in_macro = text:find("\\%s*$") ~= nil
    return
  end
  local indentation = #text:match("^%s*")
  for at = 1, #code + 1 do
    read_character(scan, at > #code and " " or code:sub(at, at), code:sub(at + 1), at - indentation)
  end
  -- A macro such as `CBUFFER_START(Name)` needs no semicolon.
  local level = scan.levels[#scan.levels]
  if level.statement:gsub("%(%)%s*$", ""):find("^%u[%u%d_][%u%d_]+%s*$") then
    level.statement = ""
  end
end

local function indent_within(level, text)
  local width = vim.fn.shiftwidth()
  local outer = level.bracket and vim.fn.indent(level.line) or -width
  if level.bracket and vim.startswith(text, closers[level.bracket]) then
    return outer
  elseif level.bracket and level.bracket ~= "{" then
    return outer + (level.column or width)
  elseif not level.statement:find("%S") then
    local is_under_label = level.has_label and not (text:find("^case%f[%W]") or text:find("^default%s*:") or text:find("^{"))
    return outer + width + (is_under_label and width or 0)
  end
  local is_aligned = text:find("^{") or is_preamble(level.statement)
  return vim.fn.indent(level.start) + (is_aligned and 0 or width)
end

--- Kept while one command goes down the lines, which changes only their indentation.
local current

function M.of_line(number)
  if not current or current.next > number then
    current = new_scan()
    vim.schedule(function()
      current = nil
    end)
  end
  for _, text in ipairs(vim.api.nvim_buf_get_lines(0, current.next - 1, number - 1, false)) do
    read_line(current, text)
    current.next = current.next + 1
  end
  local text = vim.trim(vim.fn.getline(number))
  if current.in_comment or current.in_macro or text:find("^#") then
    return KEEP
  end
  return indent_within(current.levels[#current.levels], text)
end

function M.use()
  vim.b.did_indent = 1
  vim.bo.indentexpr = "v:lua.require'shaderlens.indent'.of_line(v:lnum)"
  vim.bo.indentkeys = "0{,0},0),0],:,!^F,o,O,e"
  vim.b.undo_indent = "setlocal indentexpr< indentkeys<"
end

return M
