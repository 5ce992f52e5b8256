-- The derivation of the statement under the cursor.
local Panel = require('abgram.panel')

local M = {}

M.FORMATS = { 'text', 'latex', 'svg' }

local HEIGHT = 8

local format = 'text'

---@param derivation abgram.Derivation?
---@return abgram.Chunk[][] rows
---@return boolean wrap
local function render(derivation)
  if not derivation then
    return { { { 'Put the cursor on a sample or a check.', 'Comment' } } }, true
  end
  local picture = derivation[format]
  -- A JSON null arrives as nil in Neovim 0.11, and as vim.NIL in 0.12.
  if type(picture) ~= 'string' then
    return { { { derivation.title, 'Title' } }, { { derivation.reason } } }, true
  end
  local rows = {}
  for line in vim.gsplit(picture, '\n', { trimempty = true }) do
    table.insert(rows, { { line } })
  end
  return rows, false
end

local panel = Panel.new({
  name = 'derivation',
  method = 'abgram/derivation',
  events = { 'BufEnter', 'CursorMoved', 'CursorMovedI' },
  placement = function()
    return { split = 'below', height = math.min(HEIGHT, math.floor(vim.o.lines / 2)) }
  end,
  grows = true,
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
