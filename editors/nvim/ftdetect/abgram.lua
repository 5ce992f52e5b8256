vim.filetype.add({ extension = { abg = 'abgram' } })
