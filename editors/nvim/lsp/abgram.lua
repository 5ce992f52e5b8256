---@type vim.lsp.Config
return {
  cmd = { 'abgram', 'lsp' },
  filetypes = { 'abgram' },
  root_markers = { '.git' },
  capabilities = { experimental = { abgramStatus = true } },
  handlers = { ['abgram/status'] = require('abgram.server').on_status },
}
