/** Messages for data that a pipe or a redirect loses. */
import { createReplacementFix, getSourceText, type Fix } from '../../syntax/diagnostic.ts';
import { describeCallee } from './message-format.ts';
import type { CheckError, ErrorFormatters } from './type-error.ts';

const STREAM_NAMES = ['standard input', 'standard output', 'standard error'];
const ENCODERS: Readonly<Record<string, string>> = { String: 'to-line', Bytes: 'to-bytes', List: 'to-lines' };

export const LOST_DATA_FORMATTERS: ErrorFormatters<
  | 'unforced-stage'
  | 'value-reader'
  | 'value-writer'
  | 'redirected-value'
  | 'redirected-stage'
  | 'redirected-writer'
  | 'repeated-redirect'
  | 'attempted-write'
> = {
  'unforced-stage': ({ span, arity }) => ({
    code: 'T0134',
    message: 'this stage does nothing: a block is a value, and does not run until it is forced',
    ...(arity > 0
      ? { hint: 'a pipe supplies no argument: call a function on each line with `each-line` or `map-lines`' }
      : {
          hint: 'force it with `!`',
          fix: { title: 'Force the block', span, replacement: `!${getSourceText(span)}` },
        }),
  }),

  'value-reader': () => ({
    code: 'T0134',
    message: 'this stage is a value, so it runs nothing and its input is lost',
    hint: 'run a computed program with `run-command [$program]`, and a block with `!$block`',
  }),

  'value-writer': (error) => ({
    code: 'T0134',
    message: 'this stage returns a value and writes nothing, so the next stage has no input',
    note: 'only bytes pass through a pipe',
    hint: 'write the value with an encoder such as `to-line` or `to-json`, or bind it with `let`',
    fix: getEncoderFix(error),
  }),

  'redirected-value': ({ call }) => ({
    code: 'T0134',
    message: `${describeCallee(call)} returns a value and writes nothing, so this file receives no data`,
    hint: 'write the value with an encoder, as in `to-line !{…} > file` or `to-json !{…} > file`',
  }),

  'redirected-writer': ({ reader }) => ({
    code: 'T0135',
    message: 'this redirect replaces the pipe as standard output',
    related: [{ span: reader, text: 'this stage has no input' }],
    hint: 'remove one of them, or copy the output with `| tee file |`',
  }),

  'redirected-stage': ({ writer }) => ({
    code: 'T0135',
    message: 'this redirect replaces the pipe as standard input',
    related: [{ span: writer, text: 'the output of this stage is lost' }],
    hint: 'remove one of them, or join both in one stage: `!{ first; cat file } | next`',
  }),

  'repeated-redirect': ({ fd, later }) => ({
    code: 'T0135',
    message: `${STREAM_NAMES[fd] ?? `descriptor ${fd}`} is redirected twice, so this redirect carries no data`,
    related: [{ span: later, text: 'this one replaces it' }],
    hint: `remove one of them, or ${fd === 0 ? 'join the inputs with `cat`' : 'copy the output with `tee`'}`,
  }),

  'attempted-write': ({ span, call }) => ({
    code: 'W0109',
    message: `if the command fails, its output is discarded, and ${describeCallee(call)} continues with the old file`,
    note: '`>` replaces a file only on success, and many scanners and linters fail when they have findings',
    hint: 'write `>~` to keep the output of a failed command, or use `try` if the old file is the fallback',
    fix: { title: 'Write the file in place', span, replacement: getSourceText(span).replace('>', '>~') },
  }),
};

function getEncoderFix({ span, stage, typeKind }: CheckError<'value-writer'>): Fix | undefined {
  const encoder = ENCODERS[typeKind];
  if (!encoder) return undefined;
  const text = getSourceText(span);
  if (stage.kind === 'return' && stage.isImplicit) return createReplacementFix(span, `${encoder} ${text}`);
  return createReplacementFix(span, `${encoder} !{${text}}`);
}
