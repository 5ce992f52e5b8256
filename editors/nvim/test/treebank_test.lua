local t = require('support')

local LINES = {
  '# text = Zoë purrs',
  '1\tZoë\t_\tPROPN\t_\t_\t2\tnsubj\t_\t_',
  '2\tpurrs\t_\tVERB\t_\t_\t0\troot\t_\t_',
  '',
  '1\tbirds\t_\tNOUN\t_\t_\t9\tnsubj\t_\t_',
  '2\tsing\t_\tVERB\t_\t_\t0\troot\t_\t_',
}

local function open_treebank()
  local path = vim.fn.tempname() .. '.conllu'
  vim.fn.writefile(LINES, path)
  vim.cmd.edit({ path, bang = true })
end

-- As another plugin would.
vim.filetype.add({ extension = { conllu = 'conllu' } })
open_treebank()
local source = vim.api.nvim_get_current_win()

t.test('a treebank gets diagnostics, and keeps its filetype and options', function()
  t.wait_for('a warning', function()
    return #vim.diagnostic.get(0) > 0
  end)
  t.assert_equal(vim.diagnostic.get(0)[1].lnum, 4, 'line')
  local options = { vim.bo.filetype, vim.bo.omnifunc, vim.bo.tagfunc, vim.bo.formatexpr }
  t.assert_equal(options, { 'conllu', '', '', '' }, 'options')
  local formatters = vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/formatting' })
  t.assert_equal(#formatters, 0, 'formatters')
end)

t.test('K shows the type and derivation of a word', function()
  vim.api.nvim_win_set_cursor(0, { 3, 3 })
  vim.cmd.normal('K')
  t.wait_for('the hover', function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  t.assert_match(table.concat(lines, '\n'), 'purrs : ')
  vim.api.nvim_win_close(window, true)
end)

t.test('the views work on it, and follow edits', function()
  vim.cmd.AbgramDerivation()
  t.wait_for_text('derivation', 'purrs')
  vim.fn.setline(5, (LINES[5]:gsub('9', '2')))
  vim.cmd.AbgramLexicon()
  t.wait_for_text('lexicon', 'birds')
  vim.fn.search('birds')
  vim.cmd.normal('gd')
  t.assert_equal(vim.api.nvim_win_get_cursor(source), { 5, 2 }, 'cursor')
  t.wait_for('the warning to go', function()
    return #vim.diagnostic.get(0) == 0
  end)
end)

t.test('it can be turned off', function()
  vim.g.abgram_treebanks = false
  open_treebank()
  t.assert_equal(#vim.lsp.get_clients({ bufnr = 0, _uninitialized = true }), 0, 'clients')
end)
