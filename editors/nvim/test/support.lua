local M = {}

---Opens a new `.abg` file that holds `lines`.
---@param lines string[]
function M.open(lines)
  local path = vim.fn.tempname() .. ' é.abg'
  vim.fn.writefile(lines, path)
  vim.cmd.edit({ vim.fn.fnameescape(path), bang = true })
end

---Opens a new file, and waits for the server to take it on.
---@param lines string[]
function M.open_served(lines)
  M.open(lines)
  M.wait_for('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
end

---@return string
function M.health_report()
  vim.cmd('silent checkhealth abgram')
  M.wait_for('the report', function()
    return vim.bo.filetype == 'checkhealth'
  end)
  local report = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
  vim.cmd.bwipeout()
  return report
end

---@param text string
---@param part string
function M.assert_match(text, part)
  if not text:find(part, 1, true) then
    error(('expected %s in:\n%s'):format(part, text), 2)
  end
end

---@param actual any
---@param expected any
---@param subject string
function M.assert_equal(actual, expected, subject)
  if not vim.deep_equal(actual, expected) then
    error(
      ('%s: expected %s, got %s'):format(subject, vim.inspect(expected), vim.inspect(actual)),
      2
    )
  end
end

---@param subject string
---@param condition fun(): boolean
function M.wait_for(subject, condition)
  if not vim.wait(60000, condition, 20) then
    error('timed out waiting for ' .. subject, 2)
  end
end

---@param name string
---@return string
function M.panel_text(name)
  local buffer = vim.fn.bufnr('abgram://' .. name)
  return buffer == -1 and '' or table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

---@param name string
---@param text string
function M.wait_for_text(name, text)
  M.wait_for(('%s in the %s'):format(text, name), function()
    return M.panel_text(name):find(text, 1, true) ~= nil
  end)
end

---A script has no main loop to send the event.
---@param lnum integer
function M.move_to(lnum)
  vim.api.nvim_win_set_cursor(0, { lnum, 0 })
  vim.api.nvim_exec_autocmds('CursorMoved', {})
end

---A failure is a Lua error, which makes `nvim -l` exit with status 1.
---@param name string
---@param body fun()
function M.test(name, body)
  body()
  io.stdout:write('ok - ', name, '\n')
end

return M
