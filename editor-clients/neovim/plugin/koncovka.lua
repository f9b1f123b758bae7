if vim.g.loaded_koncovka then
  return
end
vim.g.loaded_koncovka = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('Koncovka needs Neovim 0.11 or newer.', vim.log.levels.WARN)
  return
end

vim.lsp.enable('koncovka')

vim.api.nvim_create_user_command('KoncovkaFixAll', function()
  vim.lsp.buf.code_action({
    context = { only = { 'source.fixAll.koncovka' }, diagnostics = {} },
    apply = true,
  })
end, { desc = 'Apply all certain Czech fixes in this buffer' })
