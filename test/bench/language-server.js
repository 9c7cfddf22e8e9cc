/** Measures the time from a keystroke in a 1,000-line file to its diagnostics, in a real `ralc lsp`. */
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { formatHeader, formatRow, formatWithLimit } from './table.js';
import { getMedian } from './timing.js';
import { RALC } from './workspace.js';

const TARGET_MS = 50;
const FIRST_KEYSTROKE_DELAY_MS = 2000;
const KEYSTROKE_INTERVAL_MS = 50;
const LINE_COUNT = 1000;
const MODULE_TEXT = 'let qualify = { |registry image| "$registry/$image" }\n';
/** Typed one character at a time in the middle of the file. Most of its prefixes have an error. */
const TYPED_TEXT = 'let summary = { |hosts| for $hosts { |host| echo "$host !{length $hosts}" } }';

/** Returns ten lines, with a function, its call and a blank line. */
const createSection = (index) => `let deploy-${index} = { |service hosts|
  let image = $images[qualify] ghcr.io $service[name]
  let revision = git rev-parse HEAD | cut -c1-8
  let active = filter { |host| $[$host[weight] > ${index}] } $hosts
  for $active { |host| ssh $host[name] docker pull "$image:$revision" }
  if $[!{length $active} == 0] { echo "no host for $image" } else { echo deployed $image }
}
let hosts-${index} = [[name: web-${index}, weight: 200], [name: db-${index}, weight: 1]]
try { deploy-${index} [name: api] $hosts-${index} } { |error| echo $error[message] }

`;

export async function measureKeystrokes(workspace) {
  writeFileSync(join(workspace, 'images.ral'), MODULE_TEXT);
  const uri = pathToFileURL(join(workspace, 'main.ral')).href;
  const sections = Array.from({ length: LINE_COUNT / 10 }, (_, index) => createSection(index));
  const text = `let images = use images.ral\n${sections.join('')}`;

  const [program, ...args] = RALC;
  const server = spawn(program, [...args, 'lsp'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  connection.listen();
  const timeNotification = async (method, params) => {
    const start = performance.now();
    const { diagnostics } = await new Promise((resolve) => {
      connection.onNotification('textDocument/publishDiagnostics', resolve);
      connection.sendNotification(method, params);
    });
    return { milliseconds: performance.now() - start, diagnostics };
  };

  try {
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    await connection.sendNotification('initialized', {});
    const textDocument = { uri, languageId: 'ral', version: 0, text };
    const opening = await timeNotification('textDocument/didOpen', { textDocument });
    await setTimeout(FIRST_KEYSTROKE_DELAY_MS);
    const keystrokes = [];
    for (const [index, character] of [...TYPED_TEXT].entries()) {
      await setTimeout(KEYSTROKE_INTERVAL_MS);
      const position = { line: LINE_COUNT / 2, character: index };
      keystrokes.push(
        await timeNotification('textDocument/didChange', {
          textDocument: { uri, version: index + 1 },
          contentChanges: [{ range: { start: position, end: position }, text: character }],
        }),
      );
    }
    const [unexpected] = [...opening.diagnostics, ...keystrokes.at(-1).diagnostics];
    if (unexpected) throw new Error(`the complete file has a diagnostic: ${unexpected.message}`);
    if (keystrokes.every(({ diagnostics }) => diagnostics.length === 0))
      throw new Error('no incomplete line has a diagnostic');
    printResults(
      opening.milliseconds,
      keystrokes.map(({ milliseconds }) => milliseconds),
    );
  } finally {
    server.kill();
  }
}

function printResults(openingTime, times) {
  const formatTime = (time, limit) => formatWithLimit(`${time.toFixed(1)} ms`, time, limit);
  const sorted = times.toSorted((a, b) => a - b);
  const rows = [
    ['Opening the file', formatTime(openingTime)],
    [`A keystroke: median of ${times.length}`, formatTime(getMedian(times), TARGET_MS)],
    ['A keystroke: 95th percentile', formatTime(sorted[Math.ceil(times.length * 0.95) - 1], TARGET_MS)],
    ['A keystroke: maximum', formatTime(sorted.at(-1))],
  ];
  console.log(`\n${formatHeader([`Diagnostics in ${LINE_COUNT} lines, after`, 'Time (target)'])}`);
  console.log(rows.map(formatRow).join('\n'));
}
