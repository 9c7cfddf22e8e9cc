import type { Body } from '../../core/calls/callable.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { Exit, toOutcome } from '../../base/failure.ts';
import { getPosition, type Site } from '../../base/site.ts';
import { formatValue } from '../../values/format.ts';
import type { Fields, Value } from '../../values/value.ts';
import { getAmbientUser, EnvironmentMap } from '../../core/ambient.ts';
import type { Context } from '../../core/context.ts';
import { readFileContents, getFileSize } from './file-contents.ts';
import { AuditSink } from './audit-sink.ts';
import type { ValueMasker } from './value-masker.ts';
import type { AuditRecorder, WriteMode, WriteOutcome } from '../../core/audit-recorder.ts';

const MAX_STDOUT_BYTES = 524_288_000;
const MAX_STDERR_BYTES = 65_536;

function getEpochMicroseconds(): number {
  return Math.round((performance.timeOrigin + performance.now()) * 1000);
}

/** `$ENV` is recorded by name, so that `has $ENV CI` does not copy every secret into the report. */
function formatArgument(value: Value): string {
  return value instanceof EnvironmentMap ? '$ENV' : formatValue(value);
}

/** The observations of one `audit`, in order of completion. Each is also added to the enclosing audit logs. */
export class AuditLog implements AuditRecorder {
  /** Undefined after `close`, although a worker that started inside the audit may still be running. */
  private observations: Fields[] | undefined = [];

  constructor(private readonly outer: AuditRecorder | undefined) {}

  close(masker: ValueMasker): Fields[] {
    const { observations = [] } = this;
    this.observations = undefined;
    return observations.map((observation) => masker.maskObservation(observation));
  }

  observeCommand(
    cx: Context,
    origin: 'builtin' | 'external',
    name: string,
    args: readonly Value[],
    call: Body,
    at: Site,
  ): MaybePromise<Value> {
    const start = getEpochMicroseconds();
    const argv = [name, ...args.map(formatArgument)];
    const [stdout, stderr] = [
      new AuditSink(cx.stdout, MAX_STDOUT_BYTES),
      new AuditSink(cx.stderr, MAX_STDERR_BYTES),
    ];
    const record = (status: number, error: string, value: Value): void => {
      const fields = {
        kind: 'command',
        argv,
        origin,
        status,
        error,
        value,
        stdout: stdout.copy.close(),
        stderr: stderr.copy.close(),
        ...(stdout.copy.omittedByteCount > 0 && { stdout_omitted: stdout.copy.omittedByteCount }),
        ...(stderr.copy.omittedByteCount > 0 && { stderr_omitted: stderr.copy.omittedByteCount }),
      };
      this.record(cx, fields, at, start);
    };
    return whenSettled(
      () =>
        call(
          cx.with({
            stdout,
            stderr,
            uncapturedStdout: cx.uncapturedStdout === cx.stdout ? stdout : cx.uncapturedStdout,
          }),
        ),
      (value) => {
        record(value === false ? 1 : 0, '', value);
        return value;
      },
      (thrown) => {
        const outcome = toOutcome(thrown);
        record(outcome.status, outcome instanceof Exit ? '' : outcome.message, null);
        throw outcome;
      },
    );
  }

  observeRead(cx: Context, path: string, at: Site): void {
    this.record(cx, { kind: 'read', path }, at);
  }

  observeWrite(cx: Context, path: string, mode: WriteMode, at: Site): (outcome: WriteOutcome) => void {
    const start = getEpochMicroseconds();
    // The report must not reveal a file that a grant makes writable but not readable.
    const oldBytes = mode === 'write' && (cx.permissions?.mayRead(path) ?? true) && readFileContents(path, 0);
    const offset = mode === 'append' ? getFileSize(path) : 0;
    return (outcome) => {
      const newBytes = outcome === 'committed' && readFileContents(path, offset);
      const contents = {
        ...(newBytes && { new_bytes: newBytes }),
        ...(outcome === 'committed' && oldBytes && { old_bytes: oldBytes }),
      };
      this.record(cx, { kind: 'write', path, mode, outcome, ...contents }, at, start);
    };
  }

  observeCheck(cx: Context, fields: Fields, at: Site): void {
    this.record(cx, { kind: 'capability-check', ...fields }, at);
  }

  private record(cx: Context, fields: Fields, at: Site, start?: number): void {
    const { line, column } = getPosition(at.file, at.start);
    const end = getEpochMicroseconds();
    const common = {
      script: at.file.path,
      line,
      col: column,
      start: start ?? end,
      end,
      principal: getAmbientUser(cx),
    };
    // Several times faster than a literal with two spreads.
    this.addObservation(Object.assign(common, fields));
  }

  private addObservation(observation: Fields): void {
    this.observations?.push(observation);
    if (this.outer instanceof AuditLog) this.outer.addObservation(observation);
  }
}
