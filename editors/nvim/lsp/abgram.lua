---@type vim.lsp.Config
return {
  cmd = { 'abgram', 'lsp' },
  filetypes = { 'abgram' },
  root_markers = { '.git' },
}
