-- A read-only window that shows the server's answer about the corpus window used last.
local server = require('abgram.server')

local api = vim.api
local namespace = api.nvim_create_namespace('abgram.panel')

-- So that a quick answer flashes nothing.
local STALE_AFTER_MS = 500

---Text, and its highlight group.
---@alias abgram.Chunk [string, string?]

---@class abgram.PanelKind
---@field name string
---@field method string
---@field events string[] those in a corpus after which the answer may differ
---@field placement fun(): vim.api.keyset.win_config
---@field params fun(window: integer, client: vim.lsp.Client): table
---@field render fun(answer: any): abgram.Chunk[][], boolean? the rows, and whether they wrap
---@field heading fun(answer: any): string in the form of 'winbar'
---@field pause? integer the milliseconds without an edit that it waits for
---@field grows? boolean to fit its rows, up to the height of the window that it follows
---@field on_shown? fun(answer: any, window: integer)
---@field on_create? fun(buffer: integer)

---@class abgram.Panel
---@field kind abgram.PanelKind
---@field source integer the window that it follows
---@field private buffer integer
---@field private waiting vim.lsp.Client? the client that owes an answer
---@field private must_ask_again boolean
---@field private heading string
---@field private staleness string? what stands in place of the heading
---@field private pause uv.uv_timer_t runs from each edit
---@field private grace uv.uv_timer_t runs from when what is shown is no longer up to date
local Panel = {}
Panel.__index = Panel

---@param kind abgram.PanelKind
---@return abgram.Panel
function Panel.new(kind)
  return setmetatable({
    kind = kind,
    source = -1,
    buffer = -1,
    must_ask_again = false,
    heading = '',
    pause = assert(vim.uv.new_timer()),
    grace = assert(vim.uv.new_timer()),
  }, Panel)
end

---@param window integer
local function set_up(window)
  local options = vim.wo[window][0]
  options.winfixwidth, options.winfixheight, options.winfixbuf = true, true, true
  options.linebreak, options.number, options.relativenumber = true, false, false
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
    local buffer = api.nvim_create_buf(false, true)
    api.nvim_buf_set_name(buffer, 'abgram://' .. self.kind.name)
    self:adopt(buffer)
  end
  local window = vim.fn.bufwinid(self.buffer)
  if window == -1 then
    local placement = vim.tbl_extend('error', self.kind.placement(), { style = 'minimal' })
    window = api.nvim_open_win(self.buffer, false, placement)
    set_up(window)
  end
  self:refresh()
  return window
end

---Fills a buffer of the panel's name that |:edit| has emptied, or a session has made.
---@param buffer integer
function Panel:restore(buffer)
  self:adopt(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    set_up(window)
    for _, other in ipairs(api.nvim_tabpage_list_wins(api.nvim_win_get_tabpage(window))) do
      if not self:corpus() and server.is_corpus(api.nvim_win_get_buf(other)) then
        self.source = other
      end
    end
  end
  self:refresh()
end

---@private
---@param buffer integer
function Panel:adopt(buffer)
  self.buffer = buffer
  vim.bo[self.buffer].buftype = 'nofile'
  vim.bo[self.buffer].buflisted = false
  vim.bo[self.buffer].swapfile = false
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
  api.nvim_create_autocmd({ 'LspDetach', 'BufWinLeave' }, {
    group = group,
    callback = function(event)
      if event.buf == self:corpus() then
        vim.schedule(function()
          self:refresh()
        end)
      end
    end,
  })
  api.nvim_create_autocmd('LspNotify', {
    group = group,
    callback = function(event)
      if event.data.method == 'textDocument/didChange' then
        self:note_edit()
      end
    end,
  })
end

---The buffer that the panel is about, while that is in its window.
---@private
---@return integer?
function Panel:corpus()
  local buffer = api.nvim_win_is_valid(self.source) and api.nvim_win_get_buf(self.source)
  return buffer and server.is_corpus(buffer) and buffer or nil
end

---@private
function Panel:note_edit()
  self:show_staleness_soon()
  if self.kind.pause then
    local refresh = vim.schedule_wrap(function()
      self:refresh()
    end)
    self.pause:start(self.kind.pause, 0, refresh)
  end
end

---@private
function Panel:show_staleness_soon()
  if not self.grace:is_active() then
    local show = vim.schedule_wrap(function()
      local corpus = self:corpus()
      if corpus then
        self:show_heading(server.staleness(corpus) or (self.waiting and 'Loading…'))
      end
    end)
    self.grace:start(STALE_AFTER_MS, 0, show)
  end
end

---@private
---@param staleness string? shown in place of the heading
function Panel:show_heading(staleness)
  self.staleness = staleness
  for _, window in ipairs(vim.fn.win_findbuf(self.buffer)) do
    vim.wo[window][0].winbar = staleness and '%#WarningMsg#' .. staleness .. '%<' or self.heading
  end
end

---Asks the server again. However fast the cursor moves, one request is under way at a time.
function Panel:refresh()
  if not api.nvim_buf_is_loaded(self.buffer) or self.pause:is_active() then
    return
  end
  local corpus = self:corpus()
  if not corpus then
    self:show_heading('Its file is no longer shown')
    return
  end
  local client = server.client_of(corpus)
  if not client then
    self:show({ { { 'No server: see :checkhealth abgram', 'WarningMsg' } } })
    return
  end
  self.must_ask_again = self.waiting == client
  if self.must_ask_again then
    return
  end
  self.waiting = client
  self:show_staleness_soon()
  local params = self.kind.params(self.source, client)
  client:request(self.kind.method, params, function(failure, answer)
    self.waiting = nil
    if self.must_ask_again then
      self:refresh()
    elseif failure then
      self:show({ { { failure.message, 'ErrorMsg' } } })
    elseif corpus == self:corpus() then
      self:show_answer(answer, server.staleness(corpus))
    end
  end, corpus)
end

---@private
---@param answer any
---@param staleness string?
function Panel:show_answer(answer, staleness)
  self.heading = self.kind.heading(answer)
  -- A note that is not there yet waits for its time.
  self:show_heading(self.staleness and staleness)
  if staleness then
    self:show_staleness_soon()
  else
    self.grace:stop()
  end
  self:show(self.kind.render(answer))
  if self.kind.on_shown then
    for _, window in ipairs(vim.fn.win_findbuf(self.buffer)) do
      self.kind.on_shown(answer, window)
    end
  end
end

---Half of what the panel's window and the one that it follows have together.
---@private
---@param window integer
---@return integer
function Panel:fair_height(window)
  local other = api.nvim_win_is_valid(self.source) and api.nvim_win_get_height(self.source) or 0
  return math.floor((api.nvim_win_get_height(window) + other) / 2)
end

---Shares the height anew, after another window has taken some from the corpus.
function Panel:give_way()
  local window = vim.fn.bufwinid(self.buffer)
  if window ~= -1 and api.nvim_win_get_height(window) > self:fair_height(window) then
    api.nvim_win_set_height(window, self:fair_height(window))
  end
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
    local height = math.min(#rows + (self.heading == '' and 0 or 1), self:fair_height(window))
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
