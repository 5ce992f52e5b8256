local t = require('support')

---@return string
local function floating_text()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      local buffer = vim.api.nvim_win_get_buf(window)
      return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
    end
  end
  return ''
end

---@return vim.Diagnostic[]
local function warnings()
  return vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })
end

assert(vim.fn.executable('abgram') == 1, 'abgram is not on PATH')
t.open({ 'John < walks', 'Mary < walks', 'John > walks' })

t.test('the odd sample gets a warning', function()
  t.wait_for('a warning', function()
    return #warnings() > 0
  end)
  t.assert_equal(#warnings(), 1, 'warnings')
  local warning = warnings()[1]
  t.assert_equal(warning.lnum + 1, 3, 'line')
  t.assert_equal(warning.severity, vim.diagnostic.severity.WARN, 'severity')
  t.assert_equal(warning.code, 'not-learnable', 'code')
  assert(warning.message:find('John') or warning.message:find('walks'), warning.message)
end)

t.test('K shows the learned type', function()
  vim.cmd.normal('ggfwK')
  t.wait_for([[a hover with x1\t]], function()
    return floating_text():find([[x1\t]], 1, true) ~= nil
  end)
end)

t.test('the warning goes when its fix is applied', function()
  ---@diagnostic disable-next-line: duplicate-set-field -- the way to replace the menu
  vim.ui.select = function(actions, menu, choose)
    choose(vim.iter(actions):find(function(action)
      return menu.format_item(action):find('Flip') ~= nil
    end))
  end
  vim.cmd.normal('3G0f>gra')
  t.wait_for('the mark to flip', function()
    return vim.fn.getline(3) == 'John < walks'
  end)
  t.wait_for('no diagnostics', function()
    return #vim.diagnostic.get(0) == 0
  end)
end)

t.test('a file whose lines end in CR has its warning on the right line', function()
  t.open({ 'John < walks\rMary < walks\rJohn > walks' })
  t.wait_for('a warning on the third line', function()
    return vim.fn.getline(3):find('^John > walks') ~= nil and #warnings() == 1
  end)
  t.assert_equal(warnings()[1].lnum + 1, 3, 'line')
end)

t.test('the server process ends with its client', function()
  local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
  t.assert_equal(#children, 1, 'child processes')
  vim.lsp.get_clients({ name = 'abgram' })[1]:stop()
  t.wait_for('the process to end', function()
    -- Signal 0 only asks whether the process exists.
    return vim.uv.kill(children[1], 0) ~= 0
  end)
end)
