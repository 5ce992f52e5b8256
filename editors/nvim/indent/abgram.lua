if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1
vim.bo.indentexpr = "v:lua.require'abgram.indent'.of_line(v:lnum)"
vim.bo.indentkeys = '!^F,o,O'

vim.b.undo_indent = 'setlocal expandtab< shiftwidth< softtabstop< indentexpr< indentkeys<'
