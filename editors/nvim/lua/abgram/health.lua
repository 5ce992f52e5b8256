-- `:checkhealth abgram`
local health = vim.health

local M = {}

---@param program string
local function check_program(program)
  local path = vim.fn.exepath(program)
  if path == '' then
    health.error(('Cannot find the program `%s`'):format(program), {
      "Run `cargo install --locked --path .` in abgram's repository.",
      "Or give its path: `vim.lsp.config('abgram', { cmd = { '/path/to/abgram', 'lsp' } })`",
    })
    return
  end
  local result = vim.system({ path, '--version' }, { text = true }):wait(10000)
  if result.code == 0 and vim.startswith(result.stdout or '', 'abgram ') then
    health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
  else
    health.error(('`%s --version` does not answer as abgram does'):format(path), result.stderr)
  end
end

local function check_clients()
  if require('abgram.server').client_of() then
    health.ok('The server is running')
  elseif vim.lsp.is_enabled and not vim.lsp.is_enabled('abgram') then
    health.warn('The server is not enabled', "Add `vim.lsp.enable('abgram')` to init.lua.")
  else
    health.info(
      'The server starts when an .abg file is opened. Log: ' .. vim.lsp.log.get_filename()
    )
  end
end

local function check_colours()
  if #vim.api.nvim_get_runtime_file('parser/abgram.*', false) == 0 then
    health.ok('Colours come from the syntax file. For tree-sitter, see :help abgram-tree-sitter')
    return
  end
  local loaded, query = pcall(vim.treesitter.query.get, 'abgram', 'highlights')
  if loaded and query then
    health.ok('Colours come from the tree-sitter parser')
  else
    local cause = loaded and 'it has no highlight query' or tostring(query)
    health.warn('The tree-sitter parser is not used: ' .. cause, ':help abgram-tree-sitter')
  end
end

function M.check()
  health.start('abgram')
  if vim.fn.has('nvim-0.11') == 0 then
    health.error('Neovim 0.11 or later is needed')
    return
  end
  local command = vim.lsp.config.abgram.cmd
  if type(command) == 'table' then
    check_program(command[1])
  end
  check_clients()
  check_colours()
end

return M
