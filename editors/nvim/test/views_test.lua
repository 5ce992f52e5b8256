local t = require('support')

local panel_text, wait_for_text, move_to = t.panel_text, t.wait_for_text, t.move_to

t.test('a command outside an .abg file opens nothing', function()
  vim.cmd('silent AbgramLexicon')
  t.assert_equal(vim.fn.winnr('$'), 1, 'windows')
end)

t.open_served({ 'John : np', 'John < walks', '猫 < (sees > "<b>")', 'John < (sees > $)', '* sees' })
local source = vim.api.nvim_get_current_win()

t.test('the status gives the verdict', function()
  t.wait_for('a status', function()
    return require('abgram').status():find('rigid') ~= nil
  end)
end)

t.test('the derivation follows the cursor', function()
  move_to(2)
  vim.cmd.AbgramDerivation()
  t.assert_equal(vim.api.nvim_get_current_win(), source, 'focus')
  wait_for_text('derivation', [[np\t]])
  move_to(3)
  wait_for_text('derivation', '<b>')
  assert(not panel_text('derivation'):find('walks'))
end)

t.test('a line with no derivation says why', function()
  move_to(5)
  wait_for_text('derivation', 'derives')
  move_to(1)
  wait_for_text('derivation', 'Put the cursor on a sample')
end)

t.test('the derivation comes as LaTeX too', function()
  move_to(4)
  vim.cmd.AbgramDerivation('latex')
  wait_for_text('derivation', [[\begin]])
  t.assert_match(panel_text('derivation'), [[\$]])
end)

t.test('the lexicon groups words by type, and gd goes to one', function()
  vim.cmd.AbgramLexicon()
  wait_for_text('lexicon', '\nnp\n  John ×2\n  猫 ×1')
  vim.fn.search('<b>')
  vim.cmd.normal('gd')
  t.assert_equal(vim.api.nvim_get_current_win(), source, 'focus')
  t.assert_equal(vim.api.nvim_win_get_cursor(0), { 3, #'猫 < (sees > ' }, 'cursor')
end)

t.test('the lexicon follows edits', function()
  vim.fn.append('$', 'Mary < walks')
  wait_for_text('lexicon', '  Mary ×1')
end)

t.test('a long group is listed in full on request', function()
  vim.fn.append('$', 'n1, n2, n3, n4, n5, n6, n7, n8 : n')
  vim.cmd.AbgramLexicon()
  wait_for_text('lexicon', '  n6\n  2 more…')
  vim.fn.search('more…')
  vim.cmd.normal(vim.keycode('<CR>'))
  wait_for_text('lexicon', '  n6\n  n7\n  n8')
end)

t.test('the words past the limit are counted, and listed on request', function()
  local words = {}
  for number = 1, 2100 do
    words[number] = ('w%04d : rare'):format(number)
  end
  vim.api.nvim_buf_set_lines(vim.api.nvim_win_get_buf(source), -1, -1, false, words)
  wait_for_text('lexicon', '  w0006\n  2094 more…')
  vim.fn.search('2094 more…')
  vim.cmd.normal(vim.keycode('<CR>'))
  wait_for_text('lexicon', '  w2099\n  w2100')
end)

t.test('an argument filters the lexicon', function()
  vim.cmd.AbgramLexicon('walk')
  wait_for_text('lexicon', 'Entries with "walk": 1')
  assert(not panel_text('lexicon'):find('John'))
end)

t.test('q closes a view, and it opens again for another file', function()
  vim.cmd.normal('q')
  t.assert_equal(panel_text('lexicon'), '', 'lexicon')
  vim.api.nvim_set_current_win(source)
  t.open_served({ 'birds < sing' })
  vim.cmd.AbgramLexicon()
  wait_for_text('lexicon', 'birds')
end)

t.test('the readings of an ambiguous line can be stepped through', function()
  vim.cmd.only()
  t.open_served({
    [[a : t/t]],
    [[b : t]],
    [[c : t\t]],
    '? a b c',
    '? a a b c',
    '? ' .. ('a '):rep(40) .. 'b',
  })
  ---@param label string
  local function wait_for_label(label)
    t.wait_for(label, function()
      return vim.startswith(vim.wo[vim.fn.bufwinid('abgram://derivation')].winbar, label)
    end)
  end
  move_to(4)
  vim.cmd.AbgramDerivation()
  wait_for_label('Reading 1 of 2')
  local first = panel_text('derivation')
  vim.cmd.AbgramNextReading()
  wait_for_label('Reading 2 of 2')
  assert(panel_text('derivation') ~= first)
  move_to(5)
  wait_for_label('Reading 1 of 3')
  vim.cmd.AbgramPreviousReading()
  wait_for_label('Reading 3 of 3')
end)

t.test("a long derivation scrolls to the cursor's word", function()
  vim.api.nvim_win_set_cursor(0, { 6, 82 })
  vim.api.nvim_exec_autocmds('CursorMoved', {})
  wait_for_text('derivation', 'b : t')
  local lnum = vim.api.nvim_win_get_cursor(vim.fn.bufwinid('abgram://derivation'))[1]
  t.assert_match(vim.fn.getbufoneline('abgram://derivation', lnum), 'b : t')
end)
