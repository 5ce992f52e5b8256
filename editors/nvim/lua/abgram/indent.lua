-- Indentation has meaning: only a deeper line continues a statement with an open bracket.
local M = {}

-- Keeps Enter quick in a large file that is indented throughout.
local MAX_LOOK_BACK = 200

---@param line string
---@return boolean
local function is_blank_or_comment(line)
  return not line:find('^%s*[^%s#]')
end

---Brackets opened minus brackets closed, outside quoted words and comments.
---@param line string
---@return integer
local function bracket_balance(line)
  local code = vim.fn.substitute(line, [[\v"%([^"\\]|\\.)*"?]], 'word', 'g')
  code = (code .. ' '):gsub('%s#%s.*', '')
  local _, opened = code:gsub('%(', '')
  local _, closed = code:gsub('%)', '')
  return opened - closed
end

---The nearest line above `lnum` that cannot be a continuation.
---@param lnum integer
---@return integer
local function scan_start(lnum)
  local limit = math.max(1, lnum - MAX_LOOK_BACK)
  for above = lnum - 1, limit, -1 do
    if vim.fn.getline(above):find('^[^%s#]') then
      return above
    end
  end
  return limit
end

---The indent, in columns, that a line of the current buffer should have.
---@param lnum integer
---@return integer
function M.of_line(lnum)
  local statement_indent, depth = 0, 0
  for above = scan_start(lnum), lnum - 1 do
    local line = vim.fn.getline(above)
    if not is_blank_or_comment(line) then
      if depth == 0 or vim.fn.indent(above) <= statement_indent then
        statement_indent, depth = vim.fn.indent(above), 0
      end
      depth = math.max(0, depth + bracket_balance(line))
    end
  end
  return statement_indent + depth * vim.fn.shiftwidth()
end

return M
