local t = require('support')

---@param word string
local function wait_for_hint_on(word)
  t.wait_for('a hint on ' .. word, function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return vim.startswith(vim.fn.getline(hint.inlay_hint.position.line + 1), word .. ' ')
    end)
  end)
end

t.test('a long file has hints wherever the window is, and only there', function()
  local lines = {}
  for number = 1, 5000 do
    lines[number] = ('w%d < walks'):format(number)
  end
  vim.lsp.inlay_hint.enable()
  t.open_served(lines)
  wait_for_hint_on('w1')
  vim.cmd('normal! Gzz')
  -- A script has no main loop to send the event.
  vim.api.nvim_exec_autocmds('WinScrolled', {})
  wait_for_hint_on('w5000')
  assert(#vim.lsp.inlay_hint.get({ bufnr = 0 }) < 200)
end)

t.test('without hints too, the warnings in the window are among those that are sent', function()
  vim.lsp.inlay_hint.enable(false)
  local lines = { 'John : np', 'John < walks' }
  for number = 3, 3000 do
    lines[number] = ('John > w%d'):format(number)
  end
  t.open_served(lines)
  for _, lnum in ipairs({ 2500, 1500 }) do
    vim.cmd(('normal! %dGzz'):format(lnum))
    vim.api.nvim_exec_autocmds('WinScrolled', {})
    t.wait_for('a warning on line ' .. lnum, function()
      return #vim.diagnostic.get(0, { lnum = lnum - 1 }) > 0
    end)
  end
  assert(#vim.diagnostic.get(0) < 600)
end)
