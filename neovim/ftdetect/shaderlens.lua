local extension = { spvasm = "spirv" }
for _, suffix in ipairs({ "hlsl", "hlsli", "fx", "fxh", "usf", "ush", "cginc", "compute", "raytrace" }) do
  extension[suffix] = "hlsl"
end

-- Other languages use these suffixes too. A pattern that returns nil leaves the file to Neovim's own
-- rules, where an `extension` entry would replace them.
local pattern = {}
local function by_content(detector, suffixes)
  for _, suffix in ipairs(suffixes) do
    pattern[".*%." .. suffix] = function(_, buffer)
      return require("shaderlens.detect")[detector](buffer)
    end
  end
end
by_content("shader", { "vs", "fs", "gs", "vsh", "fsh", "gsh", "psh", "mesh", "task" })
by_content("shaderlab", { "shader" })
by_content("versioned", { "h" })

vim.filetype.add({ extension = extension, pattern = pattern })
