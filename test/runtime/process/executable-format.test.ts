import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { testProgram } from './harness.ts';

const REPORT = `let report = { |body| try $body { |e| echo $e[status] $e[message] } }
   chmod +x ...!{glob '*'}`;

/** A copy of /bin/true for the Motorola 88000, for which no emulator is registered. */
function createForeignProgram(): Buffer {
  const program = readFileSync('/bin/true');
  program.writeUInt16LE(5, 18);
  return program;
}

function createProgramWithMissingLoader(): Buffer {
  const program = readFileSync('/bin/true', 'latin1');
  return Buffer.from(
    program.replace(/\/lib[\w/-]*\/ld-[^\0]+/, (path) => '/no/ld'.padEnd(path.length, '\0')),
    'latin1',
  );
}

function writeFiles(directory: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
}

testProgram(
  'a binary file that the kernel cannot run is not passed to /bin/sh',
  `${REPORT}
   report { ./foreign }
   report { within [env: [PATH: '.']] { foreign } }
   report { ./truncated }
   report { ./archive }
   report { ./indirect }
   report { ./payload }`,
  async ({ runShell, cwd }) => {
    writeFiles(cwd, {
      foreign: createForeignProgram(),
      truncated: readFileSync('/bin/true').subarray(0, 100),
      archive: 'PK\x03\x04\0\0\necho executed\n',
      indirect: '#!./foreign\necho executed\n',
      payload: 'echo script; exit\n\0\0\0',
    });
    const { stdout, stderr } = await runShell();
    expect(stderr).toBe('');
    expect(stdout.split('\n')).toEqual([
      '126 ./foreign: exec format error',
      '126 foreign: exec format error',
      '126 ./truncated: exec format error',
      '126 ./archive: exec format error',
      '126 ./indirect: exec format error in its interpreter ./foreign',
      'script',
      '',
    ]);
  },
);

testProgram(
  'a failure to start an interpreter names the interpreter, and reports a carriage return',
  `${REPORT}
   chmod -x unexecutable
   report { ./crlf }
   report { ./crlf-env 2> /dev/null }
   report { ./missing }
   report { ./nested }
   report { ./denied }
   report { ./no-loader }`,
  async ({ runShell, cwd }) => {
    writeFiles(cwd, {
      crlf: '#!/bin/sh\r\necho executed\r\n',
      'crlf-env': '#!/usr/bin/env sh\r\necho executed\r\n',
      missing: '#! /no/such/python -u\n',
      nested: '#!./missing\n',
      denied: '#!./unexecutable\n',
      unexecutable: '',
      'no-loader': createProgramWithMissingLoader(),
    });
    expect((await runShell()).stdout.split('\n')).toEqual([
      String.raw`127 ./crlf: its interpreter /bin/sh\r does not exist: the #! line ends in a carriage return (CRLF)`,
      String.raw`127 ./crlf-env: exited with status 127: its line #!/usr/bin/env sh\r ends in a carriage return (CRLF)`,
      '127 ./missing: its interpreter /no/such/python does not exist',
      '127 ./nested: its interpreter /no/such/python does not exist',
      '126 ./denied: permission denied for its interpreter ./unexecutable',
      '127 ./no-loader: its interpreter /no/ld does not exist',
      '',
    ]);
  },
);

testProgram(
  'the sandbox reports the same failures',
  `${REPORT}
   grant [net: false] { report { ./foreign }; report { ./missing } }`,
  async ({ runShell, cwd }) => {
    writeFiles(cwd, { foreign: createForeignProgram(), missing: '#!/no/such/python\n' });
    expect((await runShell()).stdout).toBe(
      '126 ./foreign: exec format error\n127 ./missing: its interpreter /no/such/python does not exist\n',
    );
  },
  { requiredPrograms: ['bwrap'] },
);
