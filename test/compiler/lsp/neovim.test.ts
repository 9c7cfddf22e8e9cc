import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, isInstalled, RALC, ROOT, createScratchDirectory } from '../../support/processes.ts';

const TIMEOUT_MS = 30_000;

const HELPERS = `
local results = {}
local function wait_until(condition) assert(vim.wait(${TIMEOUT_MS}, condition), 'timeout') end
local function send_request(method, line, column, extra_params)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), extra_params or {})
  for _, response in pairs(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, ${TIMEOUT_MS})) do
    return response.result
  end
end
local function wait_for_diagnostics(count)
  wait_until(function() return #vim.diagnostic.get(0) == count end)
  return vim.tbl_map(function(d) return { d.lnum, d.col, d.message } end, vim.diagnostic.get(0))
end
local function get_fields(items, key) return vim.tbl_map(function(item) return item[key] end, items) end
`;

/** Runs the Lua `session` on `a.ral`, with the set-up that docs/editors.md gives for the installed version. */
async function runSession(files: Record<string, string>, session: string) {
  const manual = readFileSync(join(ROOT, 'docs/editors.md'), 'utf8');
  const [currentSetup, olderSetup] = manual.match(/(?<=```lua\n).*?(?=```)/gs);
  const cwd = createScratchDirectory({
    ...files,
    '.git/HEAD': '',
    'init.lua': `if vim.fn.has('nvim-0.11') == 1 then\n${currentSetup}else\n${olderSetup}end`,
    'session.lua': `${HELPERS}${session}\nvim.cmd('silent wall')\nio.stdout:write(vim.fn.json_encode(results))`,
    'bin/ralc': '#!/bin/sh\nexec "$TEST_NODE" "$TEST_RALC" "$@"\n',
  });
  chmodSync(join(cwd, 'bin/ralc'), 0o755);
  const xdgVariables = Object.fromEntries(
    ['CONFIG', 'DATA', 'STATE', 'CACHE'].map((kind) => [`XDG_${kind}_HOME`, cwd]),
  );
  const env = {
    ...xdgVariables,
    PATH: `${cwd}/bin:${process.env.PATH}`,
    TEST_NODE: process.execPath,
    TEST_RALC: RALC,
  };
  const args = ['--headless', '-n', '-u', 'init.lua', 'a.ral', '-c', 'luafile session.lua', '-c', 'qall!'];
  const { stdout, stderr } = await executeProcess('nvim', args, { cwd, env });
  expect(stdout, stderr).not.toBe('');
  return { results: JSON.parse(stdout), readFile: (name) => readFileSync(join(cwd, name), 'utf8') };
}

const testInNeovim = test.skipIf(!isInstalled('nvim'));

testInNeovim('Neovim shows an error, a type and a fix', async () => {
  const { results, readFile } = await runSession(
    { 'a.ral': 'let xs = [a]\r\ncat 😀 $xs\r\n' },
    `
results.before = wait_for_diagnostics(1)
local column = results.before[1][2] + 1
results.hover = send_request('hover', 2, column).contents.value
local range = vim.lsp.util.make_range_params(0, 'utf-16').range
local actions = send_request('codeAction', 2, column, { range = range, context = { diagnostics = {} } })
vim.lsp.util.apply_workspace_edit(actions[1].edit, 'utf-16')
results.after = #wait_for_diagnostics(0)`,
  );
  expect(results).toEqual({
    before: [[1, Buffer.byteLength('cat 😀 '), expect.stringContaining('cannot pass')]],
    hover: expect.stringContaining('xs: [String]'),
    after: 0,
  });
  expect(readFile('a.ral')).toBe('let xs = [a]\r\ncat 😀 ...$xs\r\n');
});

testInNeovim('Neovim navigates, renames across files that are not open, and formats', async () => {
  const { results, readFile } = await runSession(
    {
      'a.ral': 'let m = use lib/m.ral\nlet text = $m[greet]    you\ncat [1]\n',
      'lib/m.ral': 'let greet = { |name| echo hi $name }\r\n',
      'tools/b.ral': 'source ../lib/m.ral\necho 😀; greet me\n',
    },
    `
wait_for_diagnostics(1)
results.symbols = get_fields(send_request('documentSymbol', 1, 0), 'name')
results.signature = send_request('signatureHelp', 2, 26).signatures[1].label
local range = { start = { line = 0, character = 0 }, ['end'] = { line = 3, character = 0 } }
results.hints = get_fields(send_request('inlayHint', 1, 0, { range = range }), 'label')
results.referenceCount = #send_request('references', 2, 15, { context = { includeDeclaration = true } })
vim.lsp.buf.rename('say-hello')
wait_until(function() return vim.fn.getline(2):find('say-hello', 1, true) ~= nil end)
local edits = send_request('formatting', 1, 0, { options = { tabSize = 8, insertSpaces = false } })
vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), 'utf-16')`,
  );
  expect(results).toEqual({
    symbols: ['m', 'text'],
    signature: '$m[greet] (name: a) -> bytes',
    hints: [': String', 'stdout of'],
    referenceCount: 3,
  });
  expect(['a.ral', 'lib/m.ral', 'tools/b.ral'].map(readFile)).toEqual([
    'let m = use lib/m.ral\nlet text = $m[say-hello] you\ncat [1]\n',
    'let say-hello = { |name| echo hi $name }\r\n',
    'source ../lib/m.ral\necho 😀; say-hello me\n',
  ]);
});
