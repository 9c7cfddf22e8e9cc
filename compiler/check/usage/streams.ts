/** The rules for data that a pipe or a redirect loses. */
import type { BuiltinEffect } from '../../../runtime/builtins/builtin.ts';
import type { Call, Computation, Pipeline, Redirect, Spread, Statement, Thunk, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition } from '../infer/origins.ts';
import { isByteRoutedThunk, getResultKind } from '../types/view.ts';
import { getResultArity } from './results.ts';

/** A builtin with one of these effects writes to standard output only through its callbacks. */
const SILENT_EFFECTS: readonly BuiltinEffect[] = ['pure', 'reads', 'iterates', 'streams', 'suspends'];
/** How many nested calls are searched for output. */
const MAX_CALL_DEPTH = 16;

/** Reports each of `redirects` whose stream is redirected again before anything uses it. */
export function checkRedirects(inference: Inference, redirects: readonly Redirect[]): void {
  if (redirects.length < 2) return;
  const unusedByDescriptor = new Map<number, Redirect>();
  for (const redirect of redirects) {
    if (redirect.kind === 'duplicate') unusedByDescriptor.delete(redirect.source);
    const earlier = unusedByDescriptor.get(redirect.fd);
    if (earlier)
      inference.report({
        kind: 'repeated-redirect',
        span: earlier.span,
        fd: redirect.fd,
        later: redirect.span,
      });
    unusedByDescriptor.set(redirect.fd, redirect);
  }
}

function replacesInput(redirect: Redirect): boolean {
  if (redirect.fd !== 0 || redirect.kind === 'duplicate') return false;
  return (
    redirect.target.kind !== 'literal' || !/^\/dev\/(?:stdin|fd\/0)$/.test(String(redirect.target.value))
  );
}

/** Returns the redirect that sends the standard output of `redirects` to a file that is not a device. */
function findFileOutput(inference: Inference, redirects: readonly Redirect[]): Redirect | undefined {
  const output = redirects.findLast(({ fd }) => fd === 1);
  return !output || output.kind === 'duplicate' || isDevicePath(inference, output.target)
    ? undefined
    : output;
}

export function isDevicePath(inference: Inference, path: Value): boolean {
  const definition = findDefinition(inference, path);
  return definition.kind === 'literal' && String(definition.value).startsWith('/dev/');
}

/** Returns the redirect that leaves a pipe empty. With `2>&1 > file`, standard error still uses the pipe. */
function findPipeReplacement(inference: Inference, redirects: readonly Redirect[]): Redirect | undefined {
  const first = redirects.find(
    (redirect) => redirect.fd === 1 || (redirect.kind === 'duplicate' && redirect.source === 1),
  );
  return first?.fd === 1 ? findFileOutput(inference, redirects) : undefined;
}

export class StageChecker {
  private readonly silenceByFunction = new Map<Thunk, boolean>();
  private callDepth = 0;

  constructor(private readonly inference: Inference) {}

  /** Checks the stage at `index`. Returns false after reporting that the stage as a whole has no effect. */
  checkStage({ stages }: Pipeline, index: number): boolean {
    const { inference } = this;
    const stage = stages[index]!;
    const { span } = stage;
    const input = index > 0 && 'redirects' in stage && stage.redirects.find(replacesInput);
    if (input)
      inference.report({ kind: 'redirected-stage', span: input.span, writer: stages[index - 1]!.span });
    const reader = stages[index + 1];
    const output = reader && 'redirects' in stage && findPipeReplacement(inference, stage.redirects);
    if (output) inference.report({ kind: 'redirected-writer', span: output.span, reader: reader.span });

    const kind = getResultKind(inference.resultTypes.get(stage));
    if (kind === undefined || kind === 'arrow' || kind === 'Unit') return true;
    const isValue = stage.kind === 'return' && stage.isImplicit;
    // `true` is the usual stage that neither reads nor writes.
    if (stage.kind === 'return' && stage.value.kind === 'literal' && kind === 'Bool') return true;
    if (isValue && kind === 'Thunk')
      inference.report({ kind: 'unforced-stage', span, arity: getResultArity(inference, stage) });
    else if (isValue && index > 0) inference.report({ kind: 'value-reader', span });
    else if (index < stages.length - 1 && !this.mayDiverge(stage) && this.isSilent(stage))
      inference.report({ kind: 'value-writer', span, stage, typeKind: kind });
    else return true;
    return false;
  }

  /** Returns false after reporting that `call` only returns a value, so that its `> file` receives nothing. */
  checkRedirectedValue(call: Call): boolean {
    const output = findFileOutput(this.inference, call.redirects);
    const kind = output && getResultKind(this.inference.resultTypes.get(call));
    if (!output || kind === undefined || kind === 'arrow' || kind === 'Unit') return true;
    if (this.mayDiverge(call) || !this.isSilent(call)) return true;
    this.inference.report({ kind: 'redirected-value', span: output.span, call });
    return false;
  }

  /** Whether `stage` has no result type of its own because it ends in `fail` or `exit`, unlike a decoder. */
  private mayDiverge(stage: Computation): boolean {
    if (stage.kind === 'return' || getResultKind(this.inference.resultTypes.get(stage)) !== 'variable')
      return false;
    return (
      stage.kind !== 'call' || stage.callee.kind !== 'builtin' || stage.callee.builtin.effect === 'reads'
    );
  }

  /** Whether `node` certainly writes nothing to standard output. */
  private isSilent(node: Statement): boolean {
    switch (node.kind) {
      case 'return':
        return this.isSilentValue(node.value);
      case 'let':
        return this.isSilentValue(node.value);
      case 'definitions':
        return true;
      case 'sequence':
        return node.statements.every((statement) => this.isSilent(statement));
      case 'pipeline':
        return this.isSilent(node.stages.at(-1)!);
      case 'if':
        return (
          node.branches.every(
            ({ condition, body }) => this.isSilentValue(condition) && this.isSilent(body),
          ) &&
          (!node.otherwise || this.isSilent(node.otherwise))
        );
      case 'call':
        return this.isSilentCall(node);
      default:
        return false;
    }
  }

  private isSilentCall({ callee, args }: Call): boolean {
    if (!args.every((argument) => this.isSilentValue(argument))) return false;
    if (callee.kind !== 'builtin') return this.isSilentFunction(callee);
    const { builtin } = callee;
    const roles = this.inference.getCallbackRoles(builtin);
    return (
      SILENT_EFFECTS.includes(builtin.effect) &&
      !isByteRoutedThunk(this.inference.getBuiltinScheme(builtin)) &&
      args.every((argument, index) => !roles[index] || this.isSilentFunction(argument as Value))
    );
  }

  private isSilentFunction(value: Value): boolean {
    const thunk = findDefinition(this.inference, value);
    if (thunk.kind === 'builtin') return thunk.builtin.effect === 'pure';
    if (thunk.kind !== 'thunk' || this.callDepth >= MAX_CALL_DEPTH) return false;
    if (!this.silenceByFunction.has(thunk)) {
      // A recursive call is assumed to write.
      this.silenceByFunction.set(thunk, false);
      this.callDepth++;
      this.silenceByFunction.set(thunk, this.isSilent(thunk.body));
      this.callDepth--;
    }
    return this.silenceByFunction.get(thunk)!;
  }

  private isSilentValue(value: Value | Spread): boolean {
    switch (value.kind) {
      case 'result': {
        const { computation } = value;
        const isOneCommand = computation.kind === 'command' || computation.kind === 'pipeline';
        return (isOneCommand && this.inference.captured.has(value)) || this.isSilent(computation);
      }
      case 'spread':
        return this.isSilentValue(value.value);
      default:
        return true;
    }
  }
}
