local t = require('support')

local folder = vim.fn.tempname()
vim.fn.mkdir(folder .. '/lib', 'p')
vim.cmd.cd(folder)

---@param buffer integer
---@param codes string[] of the errors and warnings
local function wait_for_codes(buffer, codes)
  t.wait_for(vim.inspect(codes), function()
    local faults = vim.diagnostic.get(buffer, { severity = { min = vim.diagnostic.severity.WARN } })
    local found = vim.tbl_map(function(fault)
      return fault.code
    end, faults)
    return vim.deep_equal(found, codes)
  end)
end

---@param lines string[]
---@return integer buffer
local function open_unnamed(lines)
  vim.cmd.enew()
  vim.fn.setline(1, lines)
  vim.cmd.setfiletype('abgram')
  return vim.api.nvim_get_current_buf()
end

t.test('each unnamed buffer has its own diagnostics', function()
  local first = open_unnamed({ 'a > > b' })
  local second = open_unnamed({ 'John < walks', 'Mary < walks', 'John > walks' })
  wait_for_codes(first, { 'syntax' })
  wait_for_codes(second, { 'not-learnable' })
end)

t.test('an edit from the server reaches an unnamed buffer', function()
  vim.lsp.buf.rename('Sue')
  t.wait_for('the new name', function()
    return vim.fn.getline(3) == 'Sue > walks'
  end)
end)

t.test('an unnamed buffer is saved only under a name, which it takes', function()
  vim.fn.writefile({ 'Sue : np' }, 'lib/words.abg')
  vim.fn.setline(3, '%use "lib/words.abg"')
  wait_for_codes(0, { 'unreadable' })
  pcall(vim.api.nvim_command, 'silent! write')
  assert(not pcall(vim.api.nvim_command, 'write lib/words.abg'), 'a file was overwritten')
  t.assert_equal(vim.bo.modified, true, 'modified')

  vim.cmd('silent write my\\ corpus.abg')
  t.assert_equal({ vim.fn.bufname(), vim.bo.modified }, { 'my corpus.abg', false }, 'the buffer')
  wait_for_codes(0, {})
  vim.fn.append('$', '? Sue runs')
  wait_for_codes(0, { 'not-generated' })
  vim.cmd('silent write')
  t.assert_equal(vim.fn.readfile('my corpus.abg'), vim.fn.getline(1, '$'), 'the file')
end)

t.test('the renaming of a used folder is noticed', function()
  vim.fn.writefile({ '%use "lib/words.abg"' }, 'main.abg')
  vim.cmd.edit('main.abg')
  t.wait_for('a status', function()
    return require('abgram').status():find('1 word') ~= nil
  end)
  assert(vim.uv.fs_rename('lib', 'moved'))
  wait_for_codes(0, { 'unreadable' })
  assert(vim.uv.fs_rename('moved', 'lib'))
  wait_for_codes(0, {})
end)

t.test('pulled diagnostics show the error of a used file', function()
  vim.fn.mkdir('pulled/.git', 'p')
  vim.fn.writefile({ 'a > > b' }, 'pulled/used.abg')
  vim.fn.writefile({ '%use "used.abg"' }, 'pulled/main.abg')
  vim.lsp.config('abgram', { init_options = { diagnostics = 'pull' } })
  vim.cmd.edit('pulled/main.abg')
  if vim.fn.has('nvim-0.12') == 1 then
    wait_for_codes(vim.fn.bufadd('pulled/used.abg'), { 'syntax' })
  else
    wait_for_codes(0, { 'used-file' })
  end
  local client = assert(require('abgram.server').client_of(0))
  assert(client.server_capabilities.diagnosticProvider, 'the diagnostics were pushed')
end)
