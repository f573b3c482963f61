-- Opens $FILE with the set-up of the manual, applies the first code action of its finding, waits
-- for the finding to clear, and saves. It prints what Neovim showed, as JSON.
local function await(what, condition)
  assert(vim.wait(120000, condition, 10), "gave up waiting for " .. what)
end

vim.cmd("filetype on")
vim.lsp.config("kernlint", { capabilities = { general = { positionEncodings = { vim.env.ENCODING } } } })
dofile(vim.env.SETUP)
vim.cmd.edit(vim.env.FILE)

await("the finding", function() return #vim.diagnostic.get(0) > 0 end)
local finding = vim.diagnostic.get(0)[1]
local line = vim.fn.getline(finding.lnum + 1)
await("the inlay hints", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label

vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.lsp.buf.code_action()
await("the fix", function() return vim.fn.getline(finding.lnum + 1) ~= line end)
await("the finding to clear", function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd("silent write")

io.stdout:write(vim.json.encode({
  rule = finding.code,
  underlined = line:sub(finding.col + 1, finding.end_col),
  hint = hint,
  encoding = vim.lsp.get_clients()[1].offset_encoding,
}))
