---@type vim.lsp.Config
return {
  cmd = { 'abgram', 'lsp' },
  filetypes = { 'abgram' },
  root_markers = { '.git' },
  -- The one hook that runs before the server is told of a buffer. The markers still give the root.
  root_dir = function(buffer, start)
    require('abgram.untitled').name_if_unnamed(buffer)
    start()
  end,
  on_init = require('abgram.hints').keep_to_the_screen,
  capabilities = { experimental = { abgramStatus = true } },
  handlers = { ['abgram/status'] = require('abgram.server').on_status },
}
