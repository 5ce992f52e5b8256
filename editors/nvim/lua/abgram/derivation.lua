-- The derivation of the statement under the cursor.
local Panel = require('abgram.panel')

local M = {}

M.FORMATS = { 'text', 'latex', 'svg' }

local HEIGHT = 12

local format = 'text'

---@param rows abgram.Chunk[][]
---@param text string?
---@param group string?
local function append(rows, text, group)
  for line in vim.gsplit(text or '', '\n', { trimempty = true }) do
    table.insert(rows, { { line, group } })
  end
end

---@param derivation abgram.Derivation?
---@return abgram.Chunk[][]
local function render(derivation)
  if not derivation then
    return { { { 'Put the cursor on a sample or a check.', 'Comment' } } }
  end
  local rows = {}
  -- The other formats are there to be yanked or written as they stand.
  if format == 'text' then
    append(rows, derivation.title, 'Title')
  end
  append(rows, derivation[format])
  if format == 'text' or not derivation[format] then
    append(rows, derivation.reason, 'WarningMsg')
  end
  return rows
end

local panel = Panel.new({
  name = 'derivation',
  method = 'abgram/derivation',
  events = { 'BufEnter', 'CursorMoved', 'CursorMovedI' },
  placement = function()
    return { split = 'below', height = math.min(HEIGHT, math.floor(vim.o.lines / 2)) }
  end,
  params = function(window, client)
    return vim.lsp.util.make_position_params(window, client.offset_encoding)
  end,
  render = render,
})

---@param wanted string one of `FORMATS`
function M.open(wanted)
  if not vim.list_contains(M.FORMATS, wanted) then
    local message = 'abgram: the format is one of ' .. table.concat(M.FORMATS, ', ')
    vim.notify(message, vim.log.levels.WARN)
    return
  end
  format = wanted
  panel:open()
end

return M
