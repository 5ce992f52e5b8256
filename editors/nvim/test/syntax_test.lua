local t = require('support')

---Checks the syntax group of each given piece of the last line.
---@param lines string[]
---@param groups table<string, string> group names without their `abgram` prefix
local function assert_groups(lines, groups)
  t.open(lines)
  for piece, group in pairs(groups) do
    local first, last = lines[#lines]:find(piece, 1, true)
    assert(first and last, piece .. ' is not in the line')
    for column = first, last do
      local actual = vim.fn.synIDattr(vim.fn.synID(#lines, column, 1), 'name')
      t.assert_equal(actual, 'abgram' .. group, piece)
    end
  end
end

t.test('comments', function()
  assert_groups({ '#note' }, { ['#note'] = 'Comment' })
  assert_groups({ 'John : np # note' }, { ['# note'] = 'Comment' })
  assert_groups({ 'C# is #1 too # ok' }, { ['C#'] = 'Word', ['#1'] = 'BadWord', ok = 'Comment' })
end)

t.test('directives', function()
  assert_groups({ '%learn 2-valued' }, { ['%learn'] = 'Keyword', ['2-valued'] = 'Setting' })
  assert_groups({ [[%type vp = np\x1]] }, { vp = 'Constant', ['\\'] = 'Slash', x1 = 'Variable' })
  assert_groups({ '%lern rigid' }, { ['%lern'] = 'BadKeyword' })
end)

t.test('phrases', function()
  assert_groups({ '(and/or > x1 : n) < bank@2 "10:30"' }, {
    ['and/or'] = 'Word',
    ['>'] = 'Mark',
    x1 = 'Word',
    bank = 'Word',
    ['@2'] = 'Sense',
    ['"10:30"'] = 'Quoted',
  })
  assert_groups({ '?John : _' }, { ['?'] = 'CheckSign', John = 'Word', _ = 'Variable' })
  assert_groups({ '*walks ?' }, { ['*'] = 'CheckSign', ['?'] = 'Word' })
end)

t.test('assignments', function()
  assert_groups({ 'John, 1,000 : NP[a=b,c=d]/x2, x3y' }, {
    John = 'Assigned',
    ['1,000'] = 'Assigned',
    ['NP[a=b,c=d]'] = 'Constant',
    x2 = 'Variable',
    x3y = 'Constant',
  })
  assert_groups({ 'the man : np' }, { man = 'Word', np = 'Constant' })
end)

t.test('features, rules, schemata and meanings', function()
  assert_groups(
    { '%feature per = 1, 3rd' },
    { ['%feature'] = 'Keyword', per = 'Feature', ['3rd'] = 'Feature' }
  )
  assert_groups({ '%rules crossed,raising' }, { crossed = 'Rule', raising = 'Rule' })
  assert_groups({ [[and : (?X\?X)/?X {\q p.(p & q)}, n[num=?n] # both]] }, {
    ['?X'] = 'Variable',
    ['{\\q p.(p & q)}'] = 'Meaning',
    ['n[num=?n]'] = 'Constant',
    both = 'Comment',
  })
  assert_groups(
    { '? {a} b : s {all x.(P(x) -> b)}' },
    { ['{a}'] = 'Word', ['{all x.(P(x) -> b)}'] = 'Meaning' }
  )
end)

t.test('statements of several lines', function()
  assert_groups(
    { '(old >', '  man : cn) walks' },
    { man = 'Word', cn = 'Constant', walks = 'Word' }
  )
  assert_groups({ [[loves : (np\]], '  t)/np' }, { t = 'Constant', np = 'Constant' })
  assert_groups(
    { 'a : n {all x.(P(x) ->', '  Q(x))}, np' },
    { ['Q(x))}'] = 'Meaning', np = 'Constant' }
  )
  assert_groups({ 'a : n {never closed', 'John : np' }, { John = 'Assigned' })
  assert_groups({ '(never (closed : n', 'John : np' }, { John = 'Assigned' })
  assert_groups({ '  (never closed', '  ? John' }, { ['?'] = 'CheckSign' })
  assert_groups({ 'John', '  (never closed', '  ? John' }, { ['?'] = 'CheckSign' })
  assert_groups({ '(old >', '', '# note', '  man, cat : cn)' }, { man = 'Word' })
  assert_groups({ 'John < walks', '  Mary : np' }, { Mary = 'Assigned' })
end)
