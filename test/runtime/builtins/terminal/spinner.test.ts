import { describe, expect, test } from 'vitest';
import { isInstalled } from '../../../support/processes.ts';
import { runScript, startServer } from '../network/servers.ts';
import { startOnTerminal } from './terminal.ts';

test('without a terminal, a spinner is two plain lines and a download shows no progress', async () => {
  const { url } = await startServer({
    '/': (response) => setTimeout(() => response.end('b'), 500, response.write('a')),
  });
  const { stdout, stderr } = await runScript(`
    let text = with-spinner Downloading { warn careful; http-get '${url}' }
    echo $text !{with-spinner Adding { return $[1 + 2] }}
    show-failure { with-spinner Testing { fail [status: 3, message: broken] } }`);
  expect(stdout).toBe('ab 3\n3 broken\n');
  expect(stderr).toBe(
    'Downloading...\ncareful\nDownloading: done\nAdding...\nAdding: done\nTesting...\nTesting: failed\n',
  );
});

test('a spinner masks its label, and ends before the command of `exec` starts', async () => {
  const { stdout, stderr } = await runScript(`
    mask-secret hunter2
    with-spinner 'Using hunter2' { exec sh -c 'echo started >&2' }`);
  expect([stdout, stderr]).toEqual(['', 'Using ***...\nUsing ***: done\nstarted\n']);
});

describe.skipIf(!isInstalled('script'))('on a terminal', () => {
  test("the spinner overwrites neither the block's output nor its prompts", async () => {
    const { answer, waitForEnd } = startOnTerminal(`
      let value = with-spinner 'A long label' {
        sh -c 'sleep 0.2; echo a; sleep 0.2; printf b; sleep 0.3; echo c; sleep 0.2; echo d >&2; sleep 0.2'
        with-spinner Inner { sleep 0.3; warn e }
        let _ = ask-confirmation 'Q:'
        echo captured
      }
      echo $value`);
    await answer('Q: [y/N] ', 'y\n');
    const { screen, output } = await waitForEnd();
    expect(screen).toEqual([
      'a',
      'bc',
      'd',
      'e',
      'Inner: done',
      'Q: [y/N] y',
      'A long label: done',
      'captured',
      '',
    ]);
    expect(output).toContain(' A long label, Inner');
  });

  test('the spinner turns during a pure loop, and Ctrl-C erases it', async () => {
    const { answer, waitForOutput, waitForEnd } = startOnTerminal(`
      let loop = { |n| loop $[$n + 1] }
      with-spinner Working { loop 0 }`);
    await waitForOutput('| Working');
    await answer('/ Working', '\x03');
    const { status, screen, output } = await waitForEnd();
    expect([status, screen[0]]).toEqual([130, 'Working: failed']);
    expect(output).not.toContain('\x1b[?25l');
  });

  test('the command of `exec` gets the terminal, after the spinner has ended', async () => {
    const { waitForEnd } = startOnTerminal(
      `with-spinner Starting { exec sh -c 'test -t 1 && test -t 2 && echo terminal' }`,
    );
    expect((await waitForEnd()).screen).toEqual(['Starting: done', 'terminal', '']);
  });

  test('a dumb terminal gets plain lines', async () => {
    const { waitForEnd } = startOnTerminal('with-spinner Working { echo a }', { env: { TERM: 'dumb' } });
    expect((await waitForEnd()).output).toBe('Working...\r\na\r\nWorking: done\r\n');
  });

  test('a download shows its progress, and then erases it', async () => {
    let pendingResponse;
    const { url } = await startServer({
      '/tool.tgz': (response) =>
        (pendingResponse = response).writeHead(200, { 'content-length': 2e6 }).write(Buffer.alloc(5e5)),
    });
    const { waitForOutput, waitForEnd } = startOnTerminal(`http-get '${url}/tool.tgz' > file; wc -c < file`);
    await waitForOutput(' tool.tgz 25% of 2.0 MB');
    pendingResponse.end(Buffer.alloc(15e5));
    expect((await waitForEnd()).screen).toEqual(['2000000', '']);
  });
});
