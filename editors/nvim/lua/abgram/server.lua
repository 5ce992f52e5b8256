-- What the server adds to LSP.
local M = {}

---@class abgram.Entry
---@field word string
---@field type string
---@field count integer
---@field location lsp.Location
---@field typeTotal integer
---@field exact boolean?
---@field uses abgram.Use[]?

---@class abgram.Use
---@field location lsp.Location
---@field before string
---@field word string
---@field after string

---@class abgram.Lexicon
---@field summary string
---@field searching boolean
---@field total integer
---@field entries abgram.Entry[]

---@class abgram.Derivation
---@field title string
---@field text string?
---@field svg string?
---@field latex string?
---@field reason string?
---@field failure string?
---@field range lsp.Range
---@field reading integer
---@field readings integer
---@field label string?
---@field word { line: integer, cell: integer }?

---@class abgram.Status
---@field uri string
---@field version integer
---@field summary string
---@field searching boolean
---@field pending boolean?

M.TREEBANK_CLIENT = 'abgram-treebank'

---Whether the buffer is one that the server is to know, be it running or not.
---@param buffer integer
---@return boolean
function M.is_corpus(buffer)
  return vim.bo[buffer].filetype == 'abgram' or vim.b[buffer].abgram_treebank == true
end

---@param buffer integer? any buffer by default
---@return vim.lsp.Client?
function M.client_of(buffer)
  return vim.lsp.get_clients({ name = 'abgram', bufnr = buffer })[1]
    or vim.lsp.get_clients({ name = M.TREEBANK_CLIENT, bufnr = buffer })[1]
end

---Why even an answer that has just come is not yet that for the buffer's present text.
---@param buffer integer
---@return string?
function M.staleness(buffer)
  ---@type abgram.Status?
  local status = vim.b[buffer].abgram_status
  if not status or not M.client_of(buffer) then
    return nil
  elseif status.searching and not vim.b[buffer].abgram_treebank then
    return 'Provisional: a search is running'
  elseif status.searching or status.version ~= vim.lsp.util.buf_versions[buffer] then
    return 'Out of date: catching up…'
  end
end

---@param status abgram.Status
function M.on_status(_, status)
  local buffer = vim.uri_to_bufnr(status.uri)
  vim.b[buffer].abgram_status = status
  vim.api.nvim_exec_autocmds('User', { pattern = 'AbgramStatus', modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

return M
