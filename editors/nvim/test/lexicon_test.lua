local t = require('support')

---@param key string
---@param text string
local function search(key, text)
  vim.api.nvim_feedkeys(key .. text .. '\r', 'xt', false)
end

t.open_served({
  '%learn optimal',
  'a : np/n, n',
  'the : np/n',
  'cat, np : n',
  [[naps : np\t]],
  '(the > cat) < naps',
  '(a > cat) < naps',
  '(the > a) < naps',
  '(a > np) < naps',
})
local source = vim.api.nvim_get_current_win()

t.test('the very word comes first, with its types by count', function()
  vim.cmd.AbgramLexicon('a')
  t.wait_for_text('lexicon', '\na\n  np/n ×2\n  n ×1\n\nOther matches\n\nnp\\t\n  naps ×4')
end)

t.test('words and types are searched apart', function()
  search('w', 'np')
  t.wait_for_text('lexicon', 'Entries with the word "np": 1')
  search('w', '')
  search('t', 'np')
  t.wait_for_text('lexicon', 'Entries with the type "np": 3')
  assert(not t.panel_text('lexicon'):find('  np ×'))
end)

t.test("Enter lists an entry's uses, and those lead to the corpus", function()
  vim.fn.search('^  a ')
  vim.cmd.normal(vim.keycode('<CR>'))
  t.wait_for('the list', function()
    return vim.bo.buftype == 'quickfix'
  end)
  local uses = vim.tbl_map(function(item)
    return { item.lnum, item.col, item.text }
  end, vim.fn.getqflist())
  t.assert_equal(uses, { { 7, 2, '«a» cat naps' }, { 9, 2, '«a» np naps' } }, 'uses')
  vim.cmd('silent cc 2')
  t.assert_equal({ vim.api.nvim_get_current_win(), vim.fn.line('.') }, { source, 9 }, 'place')
end)
