-- Mends a file with the manual's keys, without saving it, and prints what Neovim shows.
local function say(text) io.stdout:write(text, '\n') end
local function press(keys) vim.api.nvim_feedkeys(keys, 'mx', false) end
local function await(condition) assert(vim.wait(60000, condition, 10), 'no answer came') end

local function show_findings(count)
  await(function() return #vim.diagnostic.get(0) == count end)
  for _, d in ipairs(vim.diagnostic.get(0)) do
    say(d.code .. ': ' .. vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1])
  end
end

show_findings(2)
press(']diif (i < n) ')
say('after the guard:')
show_findings(1)

press(']dK')
await(function() return vim.b.lsp_floating_preview end)
say(table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, true), '\n'))

vim.ui.select = function(items, _, choose)
  for _, item in ipairs(items) do say(item.action.title) end
  choose(items[1])
end
press('gra')
show_findings(0)
say('after the fix:')
say(table.concat(vim.api.nvim_buf_get_lines(0, 6, -1, true), '\n'))
vim.cmd('quitall!')
