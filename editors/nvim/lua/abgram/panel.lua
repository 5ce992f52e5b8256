-- A read-only window that shows the server's answer about the corpus window used last.
local server = require('abgram.server')

local api = vim.api
local namespace = api.nvim_create_namespace('abgram.panel')

---Text, and its highlight group.
---@alias abgram.Chunk [string, string?]

---@class abgram.PanelKind
---@field name string
---@field method string
---@field events string[] those in a corpus after which the answer may differ
---@field placement fun(): vim.api.keyset.win_config
---@field params fun(window: integer, client: vim.lsp.Client): table
---@field render fun(answer: any): abgram.Chunk[][], boolean? the rows, and whether they wrap
---@field grows? boolean to fit its rows, up to half the screen
---@field on_shown? fun(answer: any, window: integer)
---@field on_create? fun(buffer: integer)

---@class abgram.Panel
---@field kind abgram.PanelKind
---@field source integer the window that it follows
---@field private buffer integer
---@field private waiting vim.lsp.Client? the client that owes an answer
---@field private stale boolean
local Panel = {}
Panel.__index = Panel

---@param kind abgram.PanelKind
---@return abgram.Panel
function Panel.new(kind)
  return setmetatable({ kind = kind, source = -1, buffer = -1, stale = false }, Panel)
end

---Opens the panel if it is not in this tab, and brings it up to date.
---@return integer? window
function Panel:open()
  if server.is_corpus(0) then
    self.source = api.nvim_get_current_win()
  elseif not api.nvim_buf_is_loaded(self.buffer) then
    vim.notify('abgram: open an .abg or .conllu file first', vim.log.levels.WARN)
    return nil
  end
  if not api.nvim_buf_is_loaded(self.buffer) then
    self:create_buffer()
  end
  local window = vim.fn.bufwinid(self.buffer)
  if window == -1 then
    local placement = vim.tbl_extend('error', self.kind.placement(), { style = 'minimal' })
    window = api.nvim_open_win(self.buffer, false, placement)
    local options = vim.wo[window][0]
    options.winfixwidth, options.winfixheight, options.winfixbuf = true, true, true
    options.linebreak = true
  end
  self:refresh()
  return window
end

---@private
function Panel:create_buffer()
  self.buffer = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(self.buffer, 'abgram://' .. self.kind.name)
  vim.bo[self.buffer].bufhidden = 'wipe'
  vim.bo[self.buffer].undolevels = -1
  vim.bo[self.buffer].modifiable = false
  vim.bo[self.buffer].filetype = 'abgram-' .. self.kind.name
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = self.buffer, desc = 'Close' })
  if self.kind.on_create then
    self.kind.on_create(self.buffer)
  end

  local group = api.nvim_create_augroup('abgram.' .. self.kind.name, {})
  api.nvim_create_autocmd(self.kind.events, {
    group = group,
    callback = function()
      if server.is_corpus(0) then
        self.source = api.nvim_get_current_win()
        self:refresh()
      end
    end,
  })
  api.nvim_create_autocmd('User', {
    group = group,
    pattern = 'AbgramStatus',
    callback = function()
      self:refresh()
    end,
  })
end

---Asks the server again. However fast the cursor moves, one request is under way at a time.
function Panel:refresh()
  if not api.nvim_buf_is_loaded(self.buffer) or not api.nvim_win_is_valid(self.source) then
    return
  end
  local source = api.nvim_win_get_buf(self.source)
  if not server.is_corpus(source) then
    return
  end
  local client = server.client_of(source)
  if not client then
    self:show({ { { 'No server: see :checkhealth abgram', 'WarningMsg' } } })
    return
  end
  self.stale = self.waiting == client
  if self.stale then
    return
  end
  self.waiting = client
  local params = self.kind.params(self.source, client)
  client:request(self.kind.method, params, function(failure, answer)
    self.waiting = nil
    if self.stale then
      self:refresh()
    elseif failure then
      self:show({ { { failure.message, 'ErrorMsg' } } })
    else
      self:show(self.kind.render(answer))
      if self.kind.on_shown then
        for _, window in ipairs(vim.fn.win_findbuf(self.buffer)) do
          self.kind.on_shown(answer, window)
        end
      end
    end
  end, source)
end

---@private
---@param rows abgram.Chunk[][]
---@param wrap boolean? true by default
function Panel:show(rows, wrap)
  if not api.nvim_buf_is_loaded(self.buffer) then
    return
  end
  for _, window in ipairs(vim.fn.win_findbuf(self.buffer)) do
    vim.wo[window][0].wrap = wrap ~= false
    local height = math.min(#rows, math.floor(vim.o.lines / 2))
    -- It never shrinks, so that the text above does not jump as the cursor moves.
    if self.kind.grows and height > api.nvim_win_get_height(window) then
      api.nvim_win_set_height(window, height)
    end
  end
  local lines, marks = {}, {}
  for row, chunks in ipairs(rows) do
    local line = ''
    for _, chunk in ipairs(chunks) do
      local start = #line
      line = line .. chunk[1]:gsub('\n', ' ')
      if chunk[2] then
        table.insert(marks, { row = row - 1, start = start, stop = #line, group = chunk[2] })
      end
    end
    lines[row] = line
  end
  api.nvim_buf_clear_namespace(self.buffer, namespace, 0, -1)
  vim.bo[self.buffer].modifiable = true
  api.nvim_buf_set_lines(self.buffer, 0, -1, false, lines)
  vim.bo[self.buffer].modifiable = false
  for _, mark in ipairs(marks) do
    local style = { end_col = mark.stop, hl_group = mark.group }
    api.nvim_buf_set_extmark(self.buffer, namespace, mark.row, mark.start, style)
  end
end

return Panel
