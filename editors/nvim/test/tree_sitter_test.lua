local t = require('support')

---The capture that colours `piece` in a line of the current buffer.
---@param lnum integer
---@param piece string
---@return string?
local function capture_of(lnum, piece)
  assert(vim.treesitter.get_parser()):parse(true)
  local column = assert(vim.fn.getline(lnum):find(piece, 1, true))
  local last = table.remove(vim.treesitter.get_captures_at_pos(0, lnum - 1, column - 1))
  return last and last.capture
end

t.test('without the parser, the syntax file gives the colours', function()
  t.open({ 'John : np' })
  t.assert_equal(vim.b.current_syntax, 'abgram', 'syntax')
  t.assert_match(t.health_report(), 'OK Colours come from the syntax file')
end)

t.test('with the parser, tree-sitter gives them', function()
  vim.opt.runtimepath:append((assert(vim.env.PARSER_RUNTIME, 'set PARSER_RUNTIME')))
  t.open({ [[John : np\x1 # note]] })
  t.assert_equal(vim.bo.syntax, '', 'syntax')
  local expected = { John = 'function', np = 'type', x1 = 'variable.parameter', note = 'comment' }
  for piece, capture in pairs(expected) do
    t.assert_equal(capture_of(1, piece), capture, piece)
  end
  t.assert_match(t.health_report(), 'OK Colours come from the tree-sitter parser')
end)

t.test('indenting a line makes it a continuation, and back', function()
  t.open({ '(who >', '# note', '? walks)' })
  t.assert_equal(capture_of(3, '?'), 'keyword', 'a statement of its own')
  vim.api.nvim_buf_set_text(0, 2, 0, 2, 0, { '  ' })
  t.assert_equal(capture_of(3, '?'), nil, 'a word')
  vim.api.nvim_buf_set_text(0, 0, 0, 0, 1, {})
  t.assert_equal(capture_of(3, '?'), 'keyword', 'with no bracket open')
end)

t.test('a treebank is left to the syntax file', function()
  t.open(vim.fn['repeat']({ 'John < walks' }, 10001) --[[@as string[] ]])
  t.assert_equal(vim.b.current_syntax, 'abgram', 'syntax')
end)
