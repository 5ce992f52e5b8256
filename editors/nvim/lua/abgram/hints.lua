-- At each edit Neovim asks for the inlay hints of the whole buffer, which in a treebank would take
-- seconds. So the request is narrowed to the lines around the window, and made again on leaving them.
-- It also tells the server which diagnostics to send first, so it is made even if hints are off.
local api = vim.api

local M = {}

local MARGIN = 30
local MOST_LINES_WHOLE = 300

---@param buffer integer
---@return integer? first
---@return integer? last
local function visible_lines(buffer)
  local is_current = api.nvim_get_current_buf() == buffer
  local window = is_current and api.nvim_get_current_win() or vim.fn.win_findbuf(buffer)[1]
  if window then
    return vim.fn.line('w0', window), vim.fn.line('w$', window)
  end
end

---@param first integer counted from 1
---@param last integer
---@return lsp.Range
local function lines(first, last)
  return { start = { line = first - 1, character = 0 }, ['end'] = { line = last, character = 0 } }
end

---@param buffer integer
---@param whole lsp.Range
---@return lsp.Range
local function narrowed(buffer, whole)
  local count = api.nvim_buf_line_count(buffer)
  vim.b[buffer].abgram_hinted_lines = nil
  if count <= MOST_LINES_WHOLE or whole.start.line > 0 or whole['end'].line < count - 1 then
    return whole
  end
  local first, last = visible_lines(buffer)
  first, last = math.max((first or 1) - MARGIN, 1), (last or 1) + MARGIN
  vim.b[buffer].abgram_hinted_lines = { first, last }
  return lines(first, last)
end

---@param client vim.lsp.Client
---@param buffer integer
local function ask_again(client, buffer)
  if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    return
  end
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    range = lines(1, api.nvim_buf_line_count(buffer)),
  }
  client:request('textDocument/inlayHint', params, function() end, buffer)
end

local function follow_windows()
  for _, window in ipairs(api.nvim_tabpage_list_wins(0)) do
    local buffer = api.nvim_win_get_buf(window)
    local client = vim.lsp.get_clients({ name = 'abgram', bufnr = buffer })[1]
    if client and api.nvim_buf_line_count(buffer) > MOST_LINES_WHOLE then
      local hinted = vim.b[buffer].abgram_hinted_lines
      local first, last = visible_lines(buffer)
      if not hinted or first < hinted[1] or last > hinted[2] then
        ask_again(client, buffer)
      end
    end
  end
end

---@param client vim.lsp.Client
function M.keep_to_the_screen(client)
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  function client.request(self, method, params, handler, buffer)
    if method == 'textDocument/inlayHint' and params and buffer then
      params = vim.tbl_extend('force', params, { range = narrowed(buffer, params.range) })
    end
    return request(self, method, params, handler, buffer)
  end
  local group = api.nvim_create_augroup('abgram.hints', {})
  api.nvim_create_autocmd({ 'WinScrolled', 'WinEnter', 'BufWinEnter' }, {
    group = group,
    callback = follow_windows,
  })
  api.nvim_create_autocmd('LspAttach', {
    group = group,
    callback = function(event)
      -- A server that has just opened the file knows nothing of the window.
      vim.b[event.buf].abgram_hinted_lines = nil
      vim.schedule(follow_windows)
    end,
  })
end

return M
