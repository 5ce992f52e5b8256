local M = {}

---Opens a new `.abg` file that holds `lines`.
---@param lines string[]
function M.open(lines)
  local path = vim.fn.tempname() .. ' é.abg'
  vim.fn.writefile(lines, path)
  vim.cmd.edit({ vim.fn.fnameescape(path), bang = true })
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
  if not vim.wait(20000, condition, 20) then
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
