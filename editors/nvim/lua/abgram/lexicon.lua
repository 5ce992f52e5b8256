-- The learned lexicon, grouped by type.
local Panel = require('abgram.panel')
local server = require('abgram.server')

local M = {}

local WIDTH = 40
-- So that one large group does not push the others out of sight.
local WORDS_AT_FIRST = 6
local KEYS = '%#Comment#<CR> uses  gd go  w word  t type%<'

---@type { query: string?, word: string?, type: string? }
local search = {}
---@type table<integer, abgram.Entry>
local entry_of_row = {}
---@type table<integer, string> the rows that stand for the rest of a type's words
local type_of_row = {}
---@type table<string, boolean>
local fully_listed = {}

---The groups, and the entries of each, stay in order of first appearance.
---@param entries abgram.Entry[]
---@param field 'word'|'type'
---@return abgram.Entry[][]
local function grouped(entries, field)
  local groups, group_of = {}, {}
  for _, entry in ipairs(entries) do
    if not group_of[entry[field]] then
      group_of[entry[field]] = {}
      table.insert(groups, group_of[entry[field]])
    end
    table.insert(group_of[entry[field]], entry)
  end
  return groups
end

---@return string what is searched for, such as `the word "a"`
local function describe_search()
  local parts = {}
  for field, name in vim.spairs({ query = '', type = 'the type ', word = 'the word ' }) do
    if (search[field] or '') ~= '' then
      table.insert(parts, ('%s"%s"'):format(name, search[field]))
    end
  end
  return table.concat(parts, ' and ')
end

---@param lexicon abgram.Lexicon?
---@return abgram.Chunk[][]
local function render(lexicon)
  entry_of_row, type_of_row = {}, {}
  if not lexicon then
    return {}
  end
  local rows = { { { lexicon.summary, 'Title' } } }
  local function add_note(text)
    table.insert(rows, { { text, 'Comment' } })
  end
  local function add_entry(entry, text, group)
    local count = entry.count > 0 and { ' ×' .. entry.count, 'Comment' } or nil
    table.insert(rows, { { '  ' .. text, group }, count })
    entry_of_row[#rows] = entry
  end

  if describe_search() ~= '' then
    add_note(('Entries with %s: %d'):format(describe_search(), lexicon.total))
  end
  if #lexicon.entries < lexicon.total then
    add_note(('%d of %d, commonest first'):format(#lexicon.entries, lexicon.total))
  end
  local exact, others, listed_above = {}, {}, {}
  for _, entry in ipairs(lexicon.entries) do
    table.insert(entry.exact and exact or others, entry)
  end
  for _, group in ipairs(grouped(exact, 'word')) do
    vim.list_extend(rows, { {}, { { group[1].word, 'Title' } } })
    for _, entry in ipairs(group) do
      add_entry(entry, entry.type, 'Type')
      listed_above[entry.type] = (listed_above[entry.type] or 0) + 1
    end
  end
  if #exact > 0 and #others > 0 then
    vim.list_extend(rows, { {}, { { 'Other matches', 'Comment' } } })
  end
  for _, group in ipairs(grouped(others, 'type')) do
    local type = group[1].type
    vim.list_extend(rows, { {}, { { type, 'Type' } } })
    entry_of_row[#rows] = group[1]
    local listed = fully_listed[type] and group or vim.list_slice(group, 1, WORDS_AT_FIRST)
    for _, entry in ipairs(listed) do
      add_entry(entry, entry.word)
    end
    local unlisted = group[1].typeTotal - (listed_above[type] or 0) - #listed
    if unlisted > 0 then
      add_note(('  %d more…'):format(unlisted))
      type_of_row[#rows] = type
    end
  end
  return rows
end

---@type abgram.Panel
local panel

local function go_to_entry()
  local entry = entry_of_row[vim.fn.line('.')]
  if not entry then
    return
  end
  if vim.fn.win_gotoid(panel.source) == 0 then
    vim.cmd('topleft vsplit')
  end
  local client = server.client_of(vim.uri_to_bufnr(entry.location.uri)) or server.client_of()
  vim.lsp.util.show_document(entry.location, client and client.offset_encoding or 'utf-8')
end

local function choose_row()
  local row = vim.fn.line('.')
  local entry = entry_of_row[row]
  if type_of_row[row] then
    fully_listed[type_of_row[row]] = true
    panel:refresh()
  elseif entry and entry.count > 0 and vim.api.nvim_win_is_valid(panel.source) then
    require('abgram.uses').list(entry, panel.source)
  else
    go_to_entry()
  end
end

local function open()
  fully_listed = {}
  local window = panel:open()
  if window then
    vim.api.nvim_set_current_win(window)
    vim.api.nvim_win_set_cursor(window, { 1, 0 })
    vim.wo[window][0].cursorline = true
  end
end

---@param field 'query'|'word'|'type'
---@param prompt string
---@return function
local function asking_for(field, prompt)
  return function()
    vim.ui.input({ prompt = prompt }, function(input)
      if input then
        -- A word and a type narrow each other, but a search for either stands alone.
        search = field == 'query' and {} or { word = search.word, type = search.type }
        search[field] = vim.trim(input)
        open()
      end
    end)
  end
end

panel = Panel.new({
  name = 'lexicon',
  method = 'abgram/lexicon',
  events = { 'BufEnter' },
  pause = 350,
  placement = function()
    return { split = 'right', win = -1, width = math.min(WIDTH, math.floor(vim.o.columns / 3)) }
  end,
  params = function(window)
    local document = vim.lsp.util.make_text_document_params(vim.api.nvim_win_get_buf(window))
    local params = { textDocument = document, typesInFull = vim.tbl_keys(fully_listed) }
    return vim.tbl_extend('error', params, search)
  end,
  render = render,
  heading = function()
    return KEYS
  end,
  on_create = function(buffer)
    local function map(key, action, description)
      vim.keymap.set('n', key, action, { buffer = buffer, desc = description })
    end
    map('<CR>', choose_row, "List the entry's uses, or more entries")
    map('gd', go_to_entry, 'Go to the assignment or the first use')
    map('f', asking_for('query', 'Word or type: '), 'Search words and types')
    map('w', asking_for('word', 'Word: '), 'Search by word')
    map('t', asking_for('type', 'Type: '), 'Search by type')
  end,
})
M.panel = panel

---@param text string part of a word or type, or empty for every entry
function M.open(text)
  search = { query = text }
  open()
end

return M
