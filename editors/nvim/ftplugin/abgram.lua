if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
-- Wrapping a long sample would turn it into two.
vim.opt_local.formatoptions:remove('t')

vim.b.undo_ftplugin = 'setlocal commentstring< comments< formatoptions<'

-- By default Neovim shows a file whose lines end in CR as one line, where the server sees many.
local is_one_line = vim.fn.line('$') == 1 and vim.bo.fileformat ~= 'mac'
if is_one_line and vim.fn.getline(1):find('\r.') and not vim.bo.modified then
  local buffer = vim.api.nvim_get_current_buf()
  vim.schedule(function()
    if vim.api.nvim_buf_is_loaded(buffer) and not vim.bo[buffer].modified then
      vim.api.nvim_buf_call(buffer, function()
        -- Undoing it would bring the one line back.
        local undoreload = vim.o.undoreload
        vim.o.undoreload = 0
        vim.cmd('silent! edit ++fileformat=mac')
        vim.o.undoreload = undoreload
      end)
    end
  end)
end

-- Tree-sitter must parse the whole file, while the syntax file reads only what is on screen.
local MAX_PARSED_LINES = 10000

-- The parser is optional: without a working one, the syntax file gives the colours.
local loaded, query = pcall(vim.treesitter.query.get, 'abgram', 'highlights')
if loaded and query and vim.fn.line('$') <= MAX_PARSED_LINES then
  vim.treesitter.start()
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ' | call v:lua.vim.treesitter.stop()'
end
