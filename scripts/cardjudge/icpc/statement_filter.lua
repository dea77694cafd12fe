-- For pandoc: what looks like HTML in a statement stays text, and a comment stays hidden.
local function as_text(raw)
  if raw.text:match("^%s*<!%-%-.*%-%->%s*$") then return {} end
  return { pandoc.Str(raw.text) }
end

function RawInline(raw) return as_text(raw) end

function RawBlock(raw) return pandoc.Para(as_text(raw)) end
