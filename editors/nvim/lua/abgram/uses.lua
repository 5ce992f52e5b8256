-- The uses of an entry of the lexicon, in the quickfix list.
local server = require('abgram.server')

local M = {}

---@param uses abgram.Use[]
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return table[]
local function as_items(uses, encoding)
  local locations, text_of = {}, {}
  for index, use in ipairs(uses) do
    locations[index] = use.location
    text_of[use.location] = vim.trim(('%s «%s» %s'):format(use.before, use.word, use.after))
  end
  local items = vim.lsp.util.locations_to_items(locations, encoding)
  for _, item in ipairs(items) do
    item.text = text_of[item.user_data]
  end
  return items
end

---@param entry abgram.Entry
---@param window integer one that shows the corpus
function M.list(entry, window)
  local buffer = vim.api.nvim_win_get_buf(window)
  local client = server.client_of(buffer)
  if not client then
    return
  end
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    word = entry.word,
    type = entry.type,
    usesOf = { word = entry.word, type = entry.type },
  }
  ---@param lexicon abgram.Lexicon?
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('abgram/lexicon', params, function(_, lexicon)
    local name = ('%s : %s'):format(entry.word, entry.type)
    for _, found in ipairs(lexicon and lexicon.entries or {}) do
      if found.uses then
        local items = as_items(found.uses, client.offset_encoding)
        vim.fn.setqflist({}, ' ', { title = 'Uses of ' .. name, items = items })
        -- The list opens a use in the window that was left last.
        vim.fn.win_gotoid(window)
        vim.cmd('botright copen')
        require('abgram.derivation').panel:give_way()
        return
      end
    end
    vim.notify('abgram: the lexicon no longer has ' .. name, vim.log.levels.WARN)
  end, buffer)
end

return M
