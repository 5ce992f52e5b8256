-- Neovim gives every unnamed buffer the same URI, and finds none of them by it. So such a buffer
-- gets a name that is no file's, until it is saved.
local server = require('abgram.server')

local api = vim.api
local M = {}

---Saves the buffer as Neovim saves an unnamed one: it takes the name of the file.
---@param event vim.api.keyset.create_autocmd.callback_args
local function save(event)
  if event.match == api.nvim_buf_get_name(event.buf) then
    vim.notify('E32: No file name', vim.log.levels.ERROR)
    return
  end
  -- Neovim has already refused an existing file, unless the command had a `!`.
  local command = ('keepalt saveas! %s %s'):format(vim.v.cmdarg, vim.fn.fnameescape(event.file))
  local saved, failure = pcall(api.nvim_command, command)
  if not saved then
    vim.notify(tostring(failure), vim.log.levels.ERROR)
  end
end

---Has the server close the buffer under its old name, and open it under the new one.
---@param buffer integer
local function follow_renaming(buffer)
  local client = server.client_of(buffer)
  if not client then
    return
  end
  vim.lsp.buf_detach_client(buffer, client.id)
  api.nvim_create_autocmd('BufFilePost', {
    buffer = buffer,
    once = true,
    callback = function()
      vim.lsp.buf_attach_client(buffer, client.id)
    end,
  })
end

---@param buffer integer
function M.name_if_unnamed(buffer)
  if api.nvim_buf_get_name(buffer) ~= '' then
    return
  end
  api.nvim_buf_set_name(buffer, 'untitled://' .. buffer)
  local saving =
    api.nvim_create_autocmd('BufWriteCmd', { buffer = buffer, nested = true, callback = save })
  api.nvim_create_autocmd('BufFilePre', {
    buffer = buffer,
    once = true,
    callback = function()
      api.nvim_del_autocmd(saving)
      follow_renaming(buffer)
    end,
  })
end

return M
