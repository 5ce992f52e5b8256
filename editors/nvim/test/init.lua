local this_file = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p')
local plugin = vim.fn.fnamemodify(this_file, ':h:h')
package.path = plugin .. '/test/?.lua;' .. package.path

-- A user's whole configuration.
vim.opt.runtimepath:append(plugin)
vim.lsp.enable('abgram')
