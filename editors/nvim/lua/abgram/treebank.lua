-- A treebank keeps its own filetype. It gets a server of its own, which offers only hovers and
-- diagnostics, so that Neovim leaves 'omnifunc', 'tagfunc' and the like to other plugins.
local server = require('abgram.server')

local M = {}

---@param buffer integer
function M.attach(buffer)
  local is_enabled = vim.lsp.is_enabled and vim.lsp.is_enabled('abgram')
  if not is_enabled or vim.g.abgram_treebanks == false or vim.bo[buffer].buftype ~= '' then
    return
  end
  local config = vim.deepcopy(assert(vim.lsp.config.abgram))
  -- Opening a treebank is no request for abgram, so a missing program is no error.
  if type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
    return
  end
  config.name, config.root_dir = server.TREEBANK_CLIENT, nil
  config.init_options = vim.tbl_extend('force', config.init_options or {}, { readOnly = true })
  vim.lsp.start(config, { bufnr = buffer })
  vim.b[buffer].abgram_treebank = true
end

return M
