if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
-- Wrapping a long sample would turn it into two.
vim.opt_local.formatoptions:remove('t')

vim.b.undo_ftplugin = 'setlocal commentstring< comments< formatoptions<'

-- Tree-sitter must parse the whole file, while the syntax file reads only what is on screen.
local MAX_PARSED_LINES = 10000

-- The parser is optional: without a working one, the syntax file gives the colours.
local loaded, query = pcall(vim.treesitter.query.get, 'abgram', 'highlights')
if loaded and query and vim.fn.line('$') <= MAX_PARSED_LINES then
  vim.treesitter.start()
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ' | call v:lua.vim.treesitter.stop()'
end
