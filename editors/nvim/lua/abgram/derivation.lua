-- The derivation of the statement under the cursor.
local Panel = require('abgram.panel')

local M = {}

M.FORMATS = { 'text', 'latex', 'svg' }

local HEIGHT = 8

local format = 'text'

---The statement that was last drawn, and which of its readings is wanted.
---@type { buffer: integer, range: lsp.Range, reading: integer, readings: integer }?
local shown

---The buffer that the last request was about.
local asked = -1

---@param derivation abgram.Derivation?
---@return abgram.Chunk[][] rows
---@return boolean wrap
local function render(derivation)
  shown = derivation
    and {
      buffer = asked,
      range = derivation.range,
      reading = derivation.reading,
      readings = derivation.readings,
    }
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

---Names the reading, and says if the line fails. Neither is a row, so that the picture can be yanked.
---@param derivation abgram.Derivation?
---@return string
local function heading(derivation)
  local parts = {}
  if derivation and type(derivation.failure) == 'string' then
    table.insert(parts, '%#WarningMsg#' .. derivation.failure:gsub('%%', '%%%%') .. '%*%<')
  end
  if derivation and type(derivation.label) == 'string' then
    table.insert(parts, derivation.label .. '%=[r previous  ]r next')
  end
  return table.concat(parts, '  ')
end

---Brings the cursor's word into view.
---@param derivation abgram.Derivation?
---@param window integer
local function on_shown(derivation, window)
  local word = derivation and derivation.word
  if format == 'text' and type(word) == 'table' and window ~= vim.api.nvim_get_current_win() then
    local column = vim.fn.virtcol2col(window, word.line + 1, word.cell + 1)
    vim.api.nvim_win_set_cursor(window, { word.line + 1, math.max(column - 1, 0) })
  end
end

---@param window integer
---@param client vim.lsp.Client
---@return table
local function params(window, client)
  local place = vim.lsp.util.make_position_params(window, client.offset_encoding)
  local line = place.position.line
  asked = vim.api.nvim_win_get_buf(window)
  local is_same = shown
    and shown.buffer == asked
    and shown.range.start.line <= line
    and line <= shown.range['end'].line
  return vim.tbl_extend('error', place, { reading = shown and is_same and shown.reading or 0 })
end

local panel = Panel.new({
  name = 'derivation',
  method = 'abgram/derivation',
  events = { 'BufEnter', 'CursorMoved', 'CursorMovedI' },
  placement = function()
    return { split = 'below', height = math.min(HEIGHT, math.floor(vim.o.lines / 2)) }
  end,
  grows = true,
  params = params,
  render = render,
  heading = heading,
  on_shown = on_shown,
  on_create = function(buffer)
    vim.keymap.set('n', ']r', function()
      M.turn(vim.v.count1)
    end, { buffer = buffer, desc = 'Next reading' })
    vim.keymap.set('n', '[r', function()
      M.turn(-vim.v.count1)
    end, { buffer = buffer, desc = 'Previous reading' })
  end,
})
M.panel = panel

---Goes to a later or an earlier reading, and from the last to the first.
---@param by integer
function M.turn(by)
  if shown and shown.readings > 1 then
    shown.reading = (shown.reading + by) % shown.readings
  end
  panel:open()
end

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
