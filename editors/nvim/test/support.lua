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

---A failure is a Lua error, which makes `nvim -l` exit with status 1.
---@param name string
---@param body fun()
function M.test(name, body)
  body()
  io.stdout:write('ok - ', name, '\n')
end

return M
