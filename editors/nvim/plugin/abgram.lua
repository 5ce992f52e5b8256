vim.api.nvim_create_user_command('AbgramLexicon', function(command)
  require('abgram.lexicon').open(command.args)
end, { nargs = '?', desc = 'Show the learned lexicon, or the entries that hold some text' })

vim.api.nvim_create_user_command('AbgramDerivation', function(command)
  require('abgram.derivation').open(command.fargs[1] or 'text')
end, {
  nargs = '?',
  desc = 'Show the derivation under the cursor',
  complete = function(typed)
    return vim.tbl_filter(function(format)
      return vim.startswith(format, typed)
    end, require('abgram.derivation').FORMATS)
  end,
})

vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile' }, {
  group = vim.api.nvim_create_augroup('abgram.treebank', {}),
  pattern = { '*.conllu', '*.conllup', '*.conll' },
  desc = "Show a treebank's types and suspects",
  callback = function(event)
    require('abgram.treebank').attach(event.buf)
  end,
})

vim.api.nvim_create_autocmd({ 'BufReadCmd', 'SessionLoadPost' }, {
  group = vim.api.nvim_create_augroup('abgram.views', {}),
  pattern = { 'abgram://lexicon', 'abgram://derivation' },
  desc = 'Fill a view again after :edit, or in a session',
  callback = function(event)
    require('abgram.' .. event.match:match('%w+$')).panel:restore(event.buf)
  end,
})

vim.api.nvim_create_user_command('AbgramNextReading', function(command)
  require('abgram.derivation').turn(command.count)
end, { count = 1, desc = 'Show the next reading of the line under the cursor' })

vim.api.nvim_create_user_command('AbgramPreviousReading', function(command)
  require('abgram.derivation').turn(-command.count)
end, { count = 1, desc = 'Show the previous reading of the line under the cursor' })
