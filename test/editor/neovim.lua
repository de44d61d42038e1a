-- Uses all three features through Neovim's own client, and prints what the buffer held after each as JSON.
dofile(arg[1])
vim.cmd("filetype on")
vim.cmd.edit(arg[2])

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 50), "gave up waiting for " .. what)
end
local function line(number)
  return vim.fn.getline(number)
end
local function code_action(title, range)
  vim.lsp.buf.code_action({
    apply = true,
    range = range,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end
local seen = {}

wait_for("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
local diagnostic = vim.diagnostic.get(0)[1]
seen.flagged = line(1):sub(diagnostic.col + 1, diagnostic.end_col)
vim.api.nvim_win_set_cursor(0, { 1, diagnostic.col })
local before = line(1)
code_action('Change to "aspirin"')
wait_for("the quick-fix", function()
  return line(1) ~= before
end)
seen.fixed = line(1)

local client = vim.lsp.get_clients({ name = "ossicle" })[1]
local items = {}
wait_for("completions", function()
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(0),
    position = { line = 2, character = #line(3) },
    context = { triggerKind = 2, triggerCharacter = "*" },
  }
  items = client:request_sync("textDocument/completion", params, 60000, 0).result.items
  return #items > 0
end)
vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
seen.word = items[1].label
seen.completed = line(3)

-- Stands in for the writer, who takes the first choice, whichever way Neovim asks.
vim.ui.select = function(choices, options, choose)
  seen.question = options.prompt
  choose(choices[1], 1)
end
vim.fn.inputlist = function(lines)
  seen.question = lines[1]
  return 1
end
code_action("Summarize", { start = { 5, 0 }, ["end"] = { 5, #line(5) - 1 } })
wait_for("the summary", function()
  return line(7) ~= ""
end)
seen.summary = line(7)

client:stop()
io.stdout:write(vim.json.encode(seen))
