/** Finds the literals whose `~` or `xdg:NAME` reaches a path position as a value, and so is not expanded. */
import type { PathKind } from '../../../runtime/builtins/builtin.ts';
import type { Diagnostic } from '../../syntax/diagnostic.ts';
import type { Binder, Call, Pattern, Spread, Value } from '../core.ts';
import { getBoundValue, getLiteralString } from '../nodes.ts';
import { getBuiltinSignature } from '../types/notation.ts';
import { isExpanded } from './expansion.ts';
import { createUnexpandedPathWarning } from './messages.ts';

/** The number of bindings, indexes and interpolations through which a value is traced. */
const MAX_TRACE_DEPTH = 32;

/** Returns the `~` or `xdg:` with which the source text of `value` starts. */
export function getHomePrefix(value: Value): string | undefined {
  const head = value.kind === 'interpolation' ? value.parts[0] : value;
  const text = head && getLiteralString(head);
  return text === undefined ? undefined : /^(~|xdg:)/.exec(text)?.[0];
}

/** Returns what parameter `index` of `callee` accepts, if `callee` is a builtin that declares it a path. */
export function getPathKind(callee: Value | Spread, index: number): PathKind | undefined {
  if (callee.kind !== 'builtin') return undefined;
  const { parameters, pathParameters } = callee.builtin;
  return pathParameters?.[parameters[index] ?? ''];
}

/** Whether the type of `callee` shows that it calls a unary callback on the items of a list, as `map` does. */
export function appliesFunctionToItems(callee: Value): boolean {
  return callee.kind === 'builtin' && getBuiltinSignature(callee.builtin).hasItemCallback;
}

export class PathFlow {
  /** The arguments that each parameter may receive. */
  private readonly argumentsByParameter = new Map<Binder, Value[]>();
  private readonly calls: Pick<Call, 'callee' | 'args'>[] = [];
  private readonly uses: Value[] = [];
  private readonly traced = new Map<Binder, Value[]>();

  addCall(callee: Value, args: Call['args']): void {
    if (args.length > 0) this.calls.push({ callee, args });
  }

  /** Records that `value` is used as a path without expansion. */
  addUse(value: Value): void {
    this.uses.push(value);
  }

  findUnexpandedPaths(): Diagnostic[] {
    for (const { callee, args } of this.calls) {
      const values = args.map((argument) =>
        argument.kind === 'spread' ? selectItem(argument.value) : argument,
      );
      if (callee.kind !== 'builtin') this.bindArguments(callee, values);
      else if (values.length <= callee.builtin.parameters.length && appliesFunctionToItems(callee))
        for (const callback of values)
          for (const list of values) this.bindArguments(callback, [selectItem(list)]);
    }
    return this.uses.flatMap((use) =>
      this.traceValue(use, 0).flatMap((source) => {
        const prefix = !isExpanded(source) && getHomePrefix(source);
        return prefix ? createUnexpandedPathWarning(source.span, use.span, prefix) : [];
      }),
    );
  }

  private bindArguments(callee: Value, args: readonly Value[]): void {
    const target = callee.kind === 'variable' ? this.listSources(callee.binder)[0] : callee;
    args.forEach((argument, index) => {
      if (target?.kind === 'thunk') this.bindPattern(target.parameters[index], argument);
      else if (target && getPathKind(target, index)) this.addUse(argument);
    });
  }

  private bindPattern(pattern: Pattern | undefined, value: Value): void {
    if (pattern?.kind !== 'name') return;
    const values = this.argumentsByParameter.get(pattern.binder);
    if (values) values.push(value);
    else this.argumentsByParameter.set(pattern.binder, [value]);
  }

  /** Returns the values to which `binder` may be bound. */
  private listSources(binder: Binder): readonly Value[] {
    const value = getBoundValue(binder);
    return value ? [value] : (this.argumentsByParameter.get(binder) ?? []);
  }

  /** Returns the collections and the literals with a home prefix that `value` may be, or may start with. */
  private traceValue(value: Value, depth: number): Value[] {
    if (value.kind === 'list' || value.kind === 'map' || getHomePrefix(value)) return [value];
    if (depth > MAX_TRACE_DEPTH) return [];
    const traceAll = (values: readonly Value[]): Value[] => [
      ...new Set(values.flatMap((next) => this.traceValue(next, depth + 1))),
    ];
    if (value.kind === 'interpolation') return traceAll(value.parts.slice(0, 1));
    if (value.kind === 'index')
      return traceAll(traceAll([value.target]).flatMap((collection) => listMembers(collection, value.key)));
    if (value.kind !== 'variable') return [];
    if (!this.traced.has(value.binder)) {
      // The empty entry ends the trace of a recursive function's parameter.
      this.traced.set(value.binder, []);
      this.traced.set(value.binder, traceAll(this.listSources(value.binder)));
    }
    return this.traced.get(value.binder)!;
  }
}

/** Returns an expression for an unknown item of `list`. */
function selectItem(list: Value): Value {
  return { kind: 'index', span: list.span, target: list, key: { kind: 'invalid', span: list.span } };
}

/** Returns the members of a literal `collection` that `key` may select. */
function listMembers(collection: Value, key: Value): Value[] {
  const maySelect = (name: unknown): boolean => key.kind !== 'literal' || key.value === name;
  if (collection.kind === 'list')
    return collection.items.flatMap((item, index) =>
      item.kind !== 'spread' && maySelect(BigInt(index)) ? item : [],
    );
  if (collection.kind !== 'map') return [];
  return collection.entries.flatMap((entry) =>
    entry.kind === 'entry' && maySelect(entry.key) ? entry.value : [],
  );
}
