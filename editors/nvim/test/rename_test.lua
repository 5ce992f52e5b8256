local t = require('support')

---@param path string
---@param bytes string
local function write(path, bytes)
  local file = assert(io.open(path, 'wb'))
  file:write(bytes)
  file:close()
end

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, 'rb'))
  local bytes = file:read('*a')
  file:close()
  return bytes
end

---Saves the files in a new folder, and opens its `a.abg`.
---@param files table<string, string>
---@return string folder
local function open(files)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  for name, bytes in pairs(files) do
    write(folder .. '/' .. name, bytes)
  end
  vim.cmd.edit(folder .. '/a.abg')
  t.wait_for('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  return folder
end

---Renames what is under the cursor, and saves every file.
---@param name string
local function rename(name)
  local before = vim.b.changedtick
  vim.lsp.buf.rename(name)
  t.wait_for('the renaming', function()
    return vim.b.changedtick ~= before
  end)
  vim.cmd('silent wall')
end

---@param text string ASCII
---@return string
local function utf16(text)
  return '\255\254' .. text:gsub('.', '%0\0')
end

local LEXICON = 'John : np\nwalks : np\\t\nMary, John : np\n'
local RENAMED = LEXICON:gsub('John', 'Jo')

---@type table<string, fun(text: string): string>
local kept = {
  CRLF = function(text)
    return (text:gsub('\n', '\r\n'))
  end,
  ['LF and CRLF'] = function(text)
    return (text:gsub('\n', '\r\n', 1))
  end,
  ['a byte-order mark'] = function(text)
    return '\239\187\191' .. text
  end,
  ['UTF-16'] = utf16,
}
for kind, saved in vim.spairs(kept) do
  t.test('a renaming keeps an unopened file with ' .. kind, function()
    local folder = open({ ['a.abg'] = 'John < walks\n%use "l.abg"\n', ['l.abg'] = saved(LEXICON) })
    rename('Jo')
    t.assert_equal(read(folder .. '/l.abg'), saved(RENAMED), 'the used file')
  end)
end

local with_cr = {
  CR = LEXICON:gsub('\n', '\r'),
  ['CR and no last line end'] = LEXICON:gsub('\n', '\r'):sub(1, -2),
  ['CR and LF'] = LEXICON:gsub('\n', '\r', 1),
}
for kind, bytes in vim.spairs(with_cr) do
  t.test('a renaming keeps the lines of an unopened file with ' .. kind, function()
    local folder = open({ ['a.abg'] = 'John < walks\n%use "l.abg"\n', ['l.abg'] = bytes })
    rename('Jo')
    t.assert_equal(read(folder .. '/l.abg'):gsub('\r', '\n'), RENAMED, 'the used file')
  end)
end

t.test('the word of a sense takes a name with a sense', function()
  local folder = open({ ['a.abg'] = 'walks@2 > John\nJohn < walks\n' })
  rename('walks@leads')
  t.assert_equal(read(folder .. '/a.abg'), 'walks@leads > John\nJohn < walks\n', 'the file')
end)

t.test('formatting adds no blank line to a file with no last newline', function()
  for _, bytes in ipairs({ 'a < b\nc<b', 'a < b\nc < b', 'a < b\nc < b\n  ' }) do
    local folder = open({ ['a.abg'] = bytes })
    for _ = 1, 2 do
      vim.lsp.buf.format({ timeout_ms = 60000 })
      t.assert_equal(vim.fn.getline(1, '$'), { 'a < b', 'c < b' }, 'the lines')
    end
    vim.cmd('silent write')
    t.assert_equal(read(folder .. '/a.abg'), 'a < b\nc < b\n', 'the file')
  end
end)
