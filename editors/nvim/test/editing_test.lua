local t = require('support')

vim.o.showmode = false

---@param keys string
---@return string[] lines
local function after_typing(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
  return vim.fn.getline(1, '$') --[[@as string[] ]]
end

t.test('gcc comments a line', function()
  t.open({ 'John < walks' })
  t.assert_equal(after_typing('gcc'), { '# John < walks' }, 'text')
end)

t.test('a statement is indented until its brackets close', function()
  t.open({})
  t.assert_equal(
    after_typing('i(every ><CR>(old ><CR>man)<CR>) > walks<CR>John<Esc>'),
    { '(every >', '  (old >', '    man)', '  ) > walks', 'John' },
    'text'
  )
end)

t.test('brackets in quoted words and comments do not indent', function()
  t.open({ [["(" "\"(" # (]] })
  t.assert_equal(after_typing('oJohn<Esc>')[2], 'John', 'line 2')
end)

t.test('a bracket that never closed does not indent later statements', function()
  t.open({ '(every > man', 'John < walks' })
  t.assert_equal(after_typing('GoMary<Esc>')[3], 'Mary', 'line 3')
end)
