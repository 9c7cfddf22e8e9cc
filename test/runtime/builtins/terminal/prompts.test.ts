import { describe, expect, test } from 'vitest';
import { isInstalled } from '../../../support/processes.ts';
import { createCollector, importLibrary } from '../../entry/library.ts';
import { testProgram, testProgramOutput } from '../../process/harness.ts';
import { startOnTerminal } from './terminal.ts';

const PROMPTS = ["ask-confirmation 'Q:'", "ask-choice 'Q:' [y, n]", "ask-password 'Q:'"];

testProgramOutput(
  'without a terminal each prompt fails, and reads no input',
  `${PROMPTS.map((prompt) => `try { let _ = ${prompt}; echo answered } { |e| echo $e[message] }`).join('\n')}
   try { let _ = ask-choice 'Q:' []; echo answered } { |e| echo $e[message] }
   cat`,
  'echo y | prog',
  ['ask-confirmation', 'ask-choice', 'ask-password']
    .map((name) => `${name}: there is no terminal to prompt on (/dev/tty: no such device or address)\n`)
    .join('') + 'ask-choice: the list of items is empty\ny\n',
  { backends: ['libc'] },
);

testProgram(
  'a password is read without echo',
  `let password = ask-password 'Password: '
   with-spinner Saving { echo $password > saved }`,
  async ({ startTerminal, readFile }) => {
    const { waitForOutput, writeInput, ended } = startTerminal();
    await waitForOutput('Password: ');
    writeInput('wrong\x15 pässx\x7fword \r');
    expect(await ended).toMatchObject({ status: 0, stdout: expect.not.stringMatching(/wrong|word /) });
    expect(readFile('saved')).toBe(' pässword \n');
  },
  { requiredPrograms: ['script'], backends: ['libc'] },
);

describe.skipIf(!isInstalled('script'))('on a terminal', () => {
  test('a question is repeated until its answer is valid, and redirects do not affect it', async () => {
    const { answer, waitForEnd, readFile } = startOnTerminal(
      `echo !{map { |_| ask-confirmation 'Deploy?' } [1, 2, 3]}
       echo !{map { |_| ask-choice 'Stage:' [staging, production] } [1, 2]}
       echo !{map { |_| ask-choice 'Count:' ['2', '1'] } [1, 2]}`,
      { command: 'prog > out 2>&1 < /dev/null' },
    );
    for (const keys of ['yep', ' YES ', '', 'n']) await answer('Deploy? [y/N] ', `${keys}\n`);
    for (const keys of ['', '3', '2', 'staging']) await answer('Enter 1-2 or an item: ', `${keys}\n`);
    for (const keys of ['1', '#1']) await answer('Enter #1-#2 or an item: ', `${keys}\n`);
    const { screen } = await waitForEnd();
    expect(screen).toEqual(expect.arrayContaining(['Enter y or n.', 'Stage:', '  2) production']));
    expect(readFile('out')).toBe('[true, false, false]\n[production, staging]\n[1, 2]\n');
  });

  test('the end of input is a failure, even after a partial answer', async () => {
    const { answer, waitForEnd, readFile } = startOnTerminal(
      PROMPTS.map((prompt) => `echo !{succeeds { let _ = ${prompt} }} >> out`).join('\n'),
    );
    for (const keys of ['y\x04\x04', 'y\x04\x04', '\x04']) await answer('Q:', keys);
    await waitForEnd();
    expect(readFile('out')).toBe('false\n'.repeat(3));
  });

  test.each(PROMPTS)('Ctrl-C at %s ends the script, after its cleanup', async (prompt) => {
    const { answer, waitForEnd, readFile } = startOnTerminal(
      `guard { attempt { let _ = ${prompt} }; echo continued >> out } { echo cleanup >> out }`,
    );
    await answer('Q:', 'y\x03');
    expect([(await waitForEnd()).status, readFile('out')]).toEqual([130, 'cleanup\n']);
  });

  test('a signal at a password prompt restores the terminal', async () => {
    const { waitForOutput, waitForEnd, readFile } = startOnTerminal(
      `sh -c 'echo $PPID > pid'; ask-password 'Q:'`,
    );
    await waitForOutput('Q:');
    process.kill(Number(readFile('pid')), 'SIGTERM');
    expect((await waitForEnd()).status).toBe(143);
  });

  test('the end of the script restores the terminal from the password prompt of a worker', async () => {
    const { waitForEnd } = startOnTerminal(
      `let _ = spawn { ask-password 'Q:' }; sh -c 'until stty -a | grep -q -- "-echo "; do sleep 0.05; done'`,
    );
    expect((await waitForEnd()).status).toBe(0);
  });

  test('pasted passwords are read one by one, and are masked', async () => {
    const { answer, waitForEnd } = startOnTerminal(
      `let first = ask-password 'Q:'
       let second = ask-password 'Again:'
       fail [status: 3, message: "got $first and $second"]`,
    );
    await answer('Q:', 'first secret\rsecond secret\r');
    const { status, output } = await waitForEnd();
    expect([status, output]).toEqual([3, expect.stringContaining('got *** and ***')]);
    expect(output).not.toContain('secret');
  });

  test('concurrent prompts are shown one at a time', async () => {
    const { answer, waitForEnd } = startOnTerminal(`echo !{par { |name| ask-confirmation $name } [a, b] 2}`);
    await answer('a [y/N] ', 'y\n');
    await answer('b [y/N] ', 'n\n');
    expect((await waitForEnd()).screen).toEqual(['a [y/N] y', 'b [y/N] n', '[true, false]', '']);
  });
});

test("a host's handlers answer the prompts", async () => {
  const { interview } = await importLibrary(`let interview = { |items|
    warn careful
    return [ok: !{ask-confirmation 'Q:'}, item: !{ask-choice 'Q:' $items}, password: !{ask-password 'Q:'}]
  }`);
  const stderr = createCollector();
  const handlers = {
    'ask-confirmation': () => true,
    'ask-choice': () => 'b',
    'ask-password': async () => 'pw',
  };
  const mocked = interview.with({ handlers, stderr });
  expect(await mocked(['a', 'b'])).toEqual({ ok: true, item: 'b', password: 'pw' });
  expect(stderr.text).toBe('careful\n');
  await expect(mocked(['a'])).rejects.toThrow('its handler returned "b", which is not one of the items');
});
