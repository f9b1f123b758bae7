local M = {}

local SAMPLE = 'Byl jsem v Praha.'
local TIMEOUT_MS = 60000
local FOUND_MISTAKES = 1

local function run(command, stdin)
  return vim.system(command, { stdin = stdin, text = true }):wait(TIMEOUT_MS)
end

-- The server's own command, so that a wrapper or `--model` is checked too.
local function with_subcommand(cmd, name)
  return vim.tbl_map(function(argument)
    return argument == 'serve' and name or argument
  end, cmd)
end

local function check_program(cmd)
  if vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error(('`%s` was not found'):format(cmd[1]), {
      'Run `pipx install .` in your clone of Koncovka.',
      'Or give its full path: :help koncovka-settings',
    })
  end
  vim.health.ok('Program: ' .. vim.fn.exepath(cmd[1]))
  local result = run(with_subcommand(cmd, 'check'), SAMPLE)
  if result.code == FOUND_MISTAKES and result.stdout:find('Praze') then
    vim.health.ok('The model corrects "v Praha" to "v Praze"')
  elseif result.code == 0 then
    vim.health.warn('"v Praha" passes', 'Look at `koncovka ignore` and your koncovka.toml.')
  else
    vim.health.error('A trial check failed: ' .. vim.trim(result.stderr or ''))
  end
end

function M.check()
  vim.health.start('Koncovka')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or newer is needed')
  end
  local config = vim.lsp.config.koncovka
  if type(config.cmd) == 'table' then
    check_program(config.cmd)
  end
  if #vim.lsp.get_clients({ name = 'koncovka' }) > 0 then
    vim.health.ok('The server is running')
  else
    local filetypes = table.concat(config.filetypes or { 'any' }, ', ')
    vim.health.info('The server is not running. It starts for these file types: ' .. filetypes)
  end
end

return M
