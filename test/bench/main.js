import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { prepareImplementations } from './implementations.js';
import { measureKeystrokes } from './language-server.js';
import { checkScaling } from './scaling/check.js';
import { formatResultRows, RESULTS_HEADER } from './table.js';
import { timeImplementations } from './timing.js';
import { WORKLOADS } from './workloads.js';
import { withWorkspace, linkPackages } from './workspace.js';

const DEFAULT_ROUNDS = 3;

const USAGE = `usage: npm run bench -- [WORKLOAD…] [--rounds N] [--mode run|executable|portable|import|host]… [--peer NAME]…
       npm run bench -- scaling [CASE…]
       npm run bench -- lsp

workloads: ${WORKLOADS.map(({ name }) => name).join(' ')}`;

function compareWithPeers(names, { rounds, mode, peer }, workspace) {
  linkPackages(workspace);
  console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0].model}`);
  console.log(`Medians of whole processes. A missed target is in bold.\n\n${RESULTS_HEADER}`);
  for (const workload of WORKLOADS.filter(({ name }) => names.length === 0 || names.includes(name))) {
    try {
      const results = timeImplementations(prepareImplementations(workload, workspace, mode, peer), {
        rounds: Number(rounds ?? workload.rounds ?? DEFAULT_ROUNDS),
        bulkOutput: workload.bulkOutput,
        createTree: workload.createTree,
        directory: join(workspace, workload.name),
      });
      console.log(formatResultRows(workload, results).join('\n'));
    } catch (error) {
      console.error(`${workload.name}: ${error.message}`);
      process.exitCode = 1;
    }
    rmSync(join(workspace, workload.name), { recursive: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string' },
    mode: { type: 'string', multiple: true },
    peer: { type: 'string', multiple: true },
    help: { type: 'boolean' },
  },
});
const isWorkload = (word) => WORKLOADS.some(({ name }) => name === word);

if (values.help) {
  console.log(USAGE);
} else if (positionals[0] === 'scaling') {
  await withWorkspace((workspace) => checkScaling(positionals.slice(1), workspace));
} else if (positionals[0] === 'lsp') {
  await withWorkspace(measureKeystrokes);
} else if (positionals.every(isWorkload) && /^[1-9]\d*$/.test(values.rounds ?? '1')) {
  await withWorkspace((workspace) => compareWithPeers(positionals, values, workspace));
  if (positionals.length === 0) await withWorkspace(measureKeystrokes);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
