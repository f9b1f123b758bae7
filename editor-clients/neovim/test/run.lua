-- Run by .ci/editors, in an empty folder with its own XDG folders.
local TIMEOUT_MS = 60000
local plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))

-- Installed as a native package, from a copy, since :helptags writes into it.
local package_folder = vim.fn.stdpath('data') .. '/site/pack/local/opt'
vim.fn.mkdir(package_folder, 'p')
assert(vim.system({ 'cp', '-r', plugin, package_folder .. '/koncovka' }):wait().code == 0)
vim.opt.packpath:prepend(vim.fn.stdpath('data') .. '/site')
vim.cmd('filetype plugin on | packadd koncovka')

local function eventually(expected, observe)
  local function holds()
    return vim.deep_equal(observe(), expected)
  end
  if not vim.wait(TIMEOUT_MS, holds, 20) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(observe())), 2)
  end
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function underlines()
  local marks = vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })
  return vim.iter(marks):map(function(mark)
    local row, column, details = mark[2], mark[3], mark[4]
    return details.hl_group == 'DiagnosticUnderlineWarn' and { row, column, details.end_col } or nil
  end):totable()
end

local function open(name, text)
  vim.fn.writefile(text, name)
  vim.cmd.edit({ name, bang = true })
end

local function act_on(word, title_pattern)
  vim.fn.search(word, 'cw')
  vim.ui.select = function(items, _, choose)
    choose(vim.iter(items):find(function(item)
      return item.action.title:find(title_pattern)
    end))
  end
  vim.cmd.normal('gra')
end

local function health()
  vim.cmd('silent checkhealth koncovka')
  eventually('checkhealth', function()
    return vim.bo.filetype
  end)
  local report = table.concat(lines(), '\n')
  vim.cmd.bwipeout({ bang = true })
  return report
end

local function test(name, body)
  body()
  io.stdout:write('ok  ', name, '\n')
end

test('underlines Praha, and the first quick fix gives Praze', function()
  open('first.txt', { 'Byl jsem v Praha.', '', 'Včera jsem byl v Praha.' })
  eventually({ { 0, 11, 16 }, { 2, 18, 23 } }, underlines) -- columns are bytes
  act_on('Praha', '')
  eventually({ 'Byl jsem v Praze.', '', 'Včera jsem byl v Praha.' }, lines)
  eventually({ { 2, 18, 23 } }, underlines)
end)

test('checks Markdown prose, not code, and keeps the markup', function()
  open('notes.md', { '```', 'Byl jsem v Praha.', '```', 'Byl jsem v **Praha**.' })
  eventually({ { 3, 13, 18 } }, underlines)
  act_on([[\*\zsPraha]], '')
  eventually({ '```', 'Byl jsem v Praha.', '```', 'Byl jsem v **Praze**.' }, lines)
end)

test('checks LaTeX, HTML and commit messages with one server', function()
  for name, comment in pairs({ ['a.tex'] = '%', ['a.html'] = '<code>', COMMIT_EDITMSG = '#' }) do
    open(name, { 'Byl jsem v Praha.', comment .. ' Byl jsem v Praha.' })
    eventually({ { 0, 11, 16 } }, underlines)
  end
  assert(#vim.lsp.get_clients({ name = 'koncovka' }) == 1)
end)

test('K shows the table', function()
  open('hover.txt', { 'Byl jsem v Praha.' })
  eventually({ { 0, 11, 16 } }, underlines)
  vim.fn.search('Praha')
  vim.cmd.normal('K')
  eventually(true, function()
    local window = vim.b.lsp_floating_preview
    local shown = window and vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$') or {}
    return table.concat(shown):find('Prahou') ~= nil
  end)
  vim.cmd.fclose()
end)

test('ignores a finding, on the command line too, and undoes that', function()
  open('ignore.txt', { 'Byl jsem v Praha.' })
  eventually({ { 0, 11, 16 } }, underlines)
  act_on('Praha', '^Ignore this')
  eventually({}, underlines)
  assert(vim.system({ 'koncovka', 'check', 'ignore.txt' }):wait().code == 0)
  act_on('Praha', '^Stop ignoring')
  eventually({ { 0, 11, 16 } }, underlines)
end)

test(':checkhealth passes, and names a missing program', function()
  local report = health()
  assert(report:find('OK The model corrects') and report:find('OK The server is running'), report)
  vim.lsp.config('koncovka', { cmd = { 'no-koncovka', 'serve' } })
  report = health()
  assert(report:find('ERROR `no%-koncovka` was not found'), report)
end)

test('takes its settings from vim.lsp.config, and :KoncovkaFixAll fixes the buffer', function()
  local model = vim.fn.system({ 'python', plugin .. '/../certain_model.py', 'model' })
  assert(vim.v.shell_error == 0, model)
  vim.lsp.enable('koncovka', false)
  eventually({}, underlines)
  vim.cmd('silent %bwipeout!')
  vim.lsp.config('koncovka', {
    cmd = { 'koncovka', 'serve' },
    settings = { koncovka = { model = vim.fs.abspath('model'), codes = { diacritics = false } } },
  })
  vim.lsp.enable('koncovka')
  open('all.txt', { 'Byl jsem v Praha.', '', 'Bydlim v Praha.' })
  eventually({ { 0, 11, 16 }, { 2, 9, 14 } }, underlines)
  vim.cmd.KoncovkaFixAll()
  eventually({ 'Byl jsem v Praze.', '', 'Bydlim v Praze.' }, lines)
end)

test('has help', function()
  vim.cmd.helptags(package_folder .. '/koncovka/doc')
  vim.cmd.help('koncovka-settings')
  assert(vim.api.nvim_get_current_line():find('^SETTINGS'))
end)
