local server = require('abgram.server')

local M = {}

---The learner's verdict, for a status line. Empty if the buffer has none.
---@param buffer integer? the current one by default
---@return string
function M.status(buffer)
  buffer = buffer or 0
  ---@type abgram.Status?
  local status = vim.b[buffer].abgram_status
  if not status or not server.client_of(buffer) then
    return ''
  end
  local caveat = status.searching and 'provisional' or status.pending and 'more pending'
  return caveat and ('%s (%s) …'):format(status.summary, caveat) or status.summary
end

return M
