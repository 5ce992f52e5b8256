local this_file = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p')
local plugin = vim.fn.fnamemodify(this_file, ':h:h')
package.path = plugin .. '/test/?.lua;' .. package.path

-- Neovim leaves without waiting for its servers, and can then die of writing to one that has gone.
vim.api.nvim_create_autocmd('VimLeavePre', {
  callback = function()
    for _, client in ipairs(vim.lsp.get_clients({ _uninitialized = true })) do
      client:stop(true)
    end
    vim.wait(60000, function()
      return #vim.lsp.get_clients({ _uninitialized = true }) == 0
    end, 10)
  end,
})

-- A user's whole configuration.
vim.opt.runtimepath:append(plugin)
vim.lsp.enable('abgram')
