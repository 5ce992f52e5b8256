local t = require('support')

---@param name string
---@param pattern string
local function wait_for_heading(name, pattern)
  t.wait_for(('%s above the %s'):format(pattern, name), function()
    return vim.wo[vim.fn.bufwinid('abgram://' .. name)].winbar:find(pattern) ~= nil
  end)
end

t.open_served({ 'John : np', 'John < walks', '* John walks' })
local source = vim.api.nvim_get_current_win()
vim.cmd.AbgramDerivation()
vim.cmd.AbgramLexicon()
vim.api.nvim_set_current_win(source)

t.test('a starred line that is generated is shown to fail', function()
  t.move_to(3)
  wait_for_heading('derivation', 'This line fails')
  t.move_to(2)
  wait_for_heading('derivation', '^$')
end)

t.test('the views survive :edit, of themselves and of the file', function()
  t.wait_for_text('lexicon', 'John')
  vim.api.nvim_win_call(vim.fn.bufwinid('abgram://lexicon'), vim.cmd.edit)
  t.wait_for_text('lexicon', 'John')
  vim.fn.writefile({ 'Mary < walks' }, vim.api.nvim_buf_get_name(0), 'a')
  vim.cmd('silent edit!')
  t.wait_for_text('lexicon', 'Mary')
  wait_for_heading('lexicon', 'uses')
end)

t.test('the views come back with a session', function()
  local session = vim.fn.tempname()
  vim.cmd.mksession(session)
  vim.cmd('silent %bwipeout')
  t.assert_equal(t.panel_text('lexicon'), '', 'lexicon')
  vim.cmd('silent source ' .. session)
  t.wait_for_text('lexicon', 'Mary')
  t.wait_for_text('derivation', 'walks')
end)

t.test('the views and the status say that a search is running, until it is not', function()
  local strings = { '%learn minimal', '%budget 1000000000000' }
  math.randomseed(1)
  for _ = 1, 120 do
    local words = {}
    for index = 1, 7 do
      words[index] = 'w' .. math.random(30)
    end
    table.insert(strings, table.concat(words, ' '))
  end
  vim.api.nvim_buf_set_lines(0, 4, -1, false, strings)
  wait_for_heading('lexicon', 'Provisional')
  wait_for_heading('derivation', 'Provisional')
  t.assert_match(require('abgram').status(), '(provisional)')
  vim.api.nvim_buf_set_lines(0, 4, -1, false, {})
  wait_for_heading('lexicon', 'uses')
  wait_for_heading('derivation', '^$')
end)

t.test('a view says when its file has gone from the window', function()
  vim.cmd('enew!')
  wait_for_heading('lexicon', 'no longer shown')
end)
