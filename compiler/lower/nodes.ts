/** Constructors for IR nodes. */
import type { Site } from '../../runtime/base/site.ts';
import type { SourceFile, Span } from '../syntax/diagnostic.ts';
import { Effect } from './ir.ts';
import type * as ir from './ir.ts';
import { PRIMITIVE_TRAITS } from './primitives.ts';

export const UNIT = createConstant(null);

export function createConstant(value: ir.Constant['value']): ir.Constant {
  return { kind: 'constant', value };
}

export function createVariable(name: string): ir.Variable {
  return { kind: 'variable', name };
}

export function createLocation(source: Site | SourceFile): ir.SourceLocation {
  return { kind: 'location', source };
}

export function createCommandSite({ file, start, end }: Span, command: string): Site {
  return { file, start, end, command };
}

export function createArray(items: readonly ir.Expression[]): ir.ArrayLiteral {
  return { kind: 'array', items };
}

export function createRecord(fields: Iterable<readonly [string, ir.Expression]>): ir.RecordLiteral {
  return { kind: 'record', fields: new Map(fields) };
}

export function createPropertyAccess(target: ir.Expression, name: string): ir.Property {
  return { kind: 'property', target, name };
}

export function createStrictEquality(left: ir.Expression, value: ir.Constant['value']): ir.StrictEquality {
  return { kind: 'strict-equality', left, right: createConstant(value) };
}

export function getUncapturedContext(context: ir.Context): ir.Context {
  return context.kind === 'uncaptured' || context.isUncaptured ? context : { kind: 'uncaptured', context };
}

export function createFunctionCall(
  callee: ir.Expression,
  context: ir.Context,
  args: readonly ir.Expression[],
  site: Site,
): ir.Call {
  return { kind: 'call', callee, context, args, site };
}

export function createPureCall(
  name: ir.RuntimeName,
  args: readonly ir.Expression[],
  site?: Site,
): ir.Primitive {
  return { kind: 'primitive', name, args, site, effects: Effect.None, ...PRIMITIVE_TRAITS[name] };
}

export type CallProperties = Partial<
  Pick<ir.Primitive, 'effects' | 'callbacks' | 'callsEscaped' | 'requiresYielding'>
>;

/** Creates a call of the runtime function `name` that takes `context` as its first argument. */
export function createContextCall(
  name: ir.RuntimeName,
  context: ir.Context,
  args: readonly ir.Expression[],
  site?: Site,
  properties?: CallProperties,
): ir.Primitive {
  return {
    kind: 'primitive',
    name,
    context,
    args,
    site,
    effects: Effect.Reads,
    ...PRIMITIVE_TRAITS[name],
    ...properties,
  };
}

/** Creates a closure without a signature, which the runtime calls with a context that it derives. */
export function createBody(span: Span, buildBody: (context: ir.Variable) => ir.Expression): ir.Closure {
  const context = createVariable('cx');
  return { kind: 'closure', fn: { context, parameters: [], span, body: buildBody(context) } };
}

export function createIf(test: ir.Expression, consequent: ir.Expression, alternate: ir.Expression): ir.If {
  return { kind: 'if', test, consequent, alternate };
}

export function createLet(target: ir.Variable, value: ir.Expression): ir.Let {
  if (value.kind === 'constant') target.constant = value;
  return { kind: 'let', variable: target, value };
}

export function createBlock(statements: readonly ir.Statement[], result: ir.Expression): ir.Expression {
  return statements.length === 0 ? result : { kind: 'block', statements, result };
}

/** Appends the evaluation of `value` to `statements`, and returns a variable or constant with its result. */
export function bindTemporary(value: ir.Expression, name: string, statements: ir.Statement[]): ir.Expression {
  if (value.kind === 'variable' || value.kind === 'constant') return value;
  const temporary = createVariable(name);
  statements.push(createLet(temporary, value));
  return temporary;
}
