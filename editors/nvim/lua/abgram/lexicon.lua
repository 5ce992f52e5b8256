-- The learned lexicon, grouped by type.
local Panel = require('abgram.panel')
local server = require('abgram.server')

local M = {}

local WIDTH = 40
-- So that one large group does not push the others out of sight.
local WORDS_AT_FIRST = 6

local query = ''
---@type table<integer, lsp.Location>
local location_of_row = {}
---@type table<integer, string> the rows that stand for the rest of a type's words
local type_of_row = {}
---@type table<string, boolean>
local fully_listed = {}

---Types, and the words of each, stay in order of first appearance: commonest first.
---@param entries abgram.Entry[]
---@return abgram.Entry[][]
local function grouped_by_type(entries)
  local groups, group_of = {}, {}
  for _, entry in ipairs(entries) do
    if not group_of[entry.type] then
      group_of[entry.type] = {}
      table.insert(groups, group_of[entry.type])
    end
    table.insert(group_of[entry.type], entry)
  end
  return groups
end

---@param lexicon abgram.Lexicon?
---@return abgram.Chunk[][]
local function render(lexicon)
  location_of_row, type_of_row = {}, {}
  if not lexicon then
    return {}
  end
  local rows = { { { lexicon.summary, 'Title' } } }
  if lexicon.searching then
    local note = lexicon.total > 0 and 'Searching; this is the last result' or 'Searching…'
    table.insert(rows, { { note, 'Comment' } })
  elseif query ~= '' then
    table.insert(rows, { { ('Entries with "%s": %d'):format(query, lexicon.total), 'Comment' } })
  end
  if #lexicon.entries < lexicon.total then
    local note = ('%d of %d, commonest first; f filters'):format(#lexicon.entries, lexicon.total)
    table.insert(rows, { { note, 'Comment' } })
  end
  for _, group in ipairs(grouped_by_type(lexicon.entries)) do
    vim.list_extend(rows, { {}, { { group[1].type, 'Type' } } })
    location_of_row[#rows] = group[1].location
    local listed = fully_listed[group[1].type] and group or vim.list_slice(group, 1, WORDS_AT_FIRST)
    for _, entry in ipairs(listed) do
      local count = entry.count > 0 and { ' ×' .. entry.count, 'Comment' } or nil
      table.insert(rows, { { '  ' .. entry.word }, count })
      location_of_row[#rows] = entry.location
    end
    local unlisted = group[1].typeTotal - #listed
    if unlisted > 0 then
      table.insert(rows, { { ('  %d more…'):format(unlisted), 'Comment' } })
      type_of_row[#rows] = group[1].type
    end
  end
  return rows
end

---@type abgram.Panel
local panel

---@param location lsp.Location
local function jump(location)
  if vim.fn.win_gotoid(panel.source) == 0 then
    vim.cmd('topleft vsplit')
  end
  local client = server.client_of(vim.uri_to_bufnr(location.uri)) or server.client_of()
  vim.lsp.util.show_document(location, client and client.offset_encoding or 'utf-8')
end

local function choose_row()
  local row = vim.fn.line('.')
  if location_of_row[row] then
    jump(location_of_row[row])
  elseif type_of_row[row] then
    fully_listed[type_of_row[row]] = true
    panel:refresh()
  end
end

local function ask_for_query()
  vim.ui.input({ prompt = 'Word or type: ' }, function(input)
    if input then
      M.open(input)
    end
  end)
end

panel = Panel.new({
  name = 'lexicon',
  method = 'abgram/lexicon',
  events = { 'BufEnter' },
  placement = function()
    return { split = 'right', win = -1, width = math.min(WIDTH, math.floor(vim.o.columns / 3)) }
  end,
  params = function(window)
    local document = vim.lsp.util.make_text_document_params(vim.api.nvim_win_get_buf(window))
    return { textDocument = document, query = query, typesInFull = vim.tbl_keys(fully_listed) }
  end,
  render = render,
  on_create = function(buffer)
    vim.keymap.set(
      'n',
      '<CR>',
      choose_row,
      { buffer = buffer, desc = 'Go to the word, or list more' }
    )
    vim.keymap.set('n', 'f', ask_for_query, { buffer = buffer, desc = 'Filter the lexicon' })
  end,
})

---@param filter string part of a word or type, or empty for every entry
function M.open(filter)
  query, fully_listed = filter, {}
  local window = panel:open()
  if window then
    vim.api.nvim_set_current_win(window)
    vim.api.nvim_win_set_cursor(window, { 1, 0 })
    vim.wo[window][0].cursorline = true
  end
end

return M
