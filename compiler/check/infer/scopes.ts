import type { Audit, Grant, Guard, MapEntry, Spread, Try, Value, Within } from '../core.ts';
import type { HandlerInstallation } from '../gate/handler-analysis.ts';
import { isTextKind } from '../gate/text-operands.ts';
import { ERROR_RECORD } from '../types/annotation-builder.ts';
import { getFields } from '../types/rows.ts';
import * as types from '../types/type.ts';
import {
  BOOL,
  createMapType,
  resolveTerm,
  STRING,
  type ComputationType,
  type ReturnerType,
  type Type,
} from '../types/type.ts';
import type { Handler } from './handler-scope.ts';
import { getResultSpan } from './branches.ts';
import { inferHandler } from './handlers.ts';
import type { Inference } from './inference.ts';
import { joinArms, type JoinedArm } from './joins.ts';
import { inferCallee, inferThunk, inferValue } from './values.ts';

/**
 * The options with a fixed type. The `exec` and `fs` policies mix strings, lists and maps, and are checked at
 * run time.
 */
const OPTIONS = {
  within: new Map<string, Type>([
    ['dir', STRING],
    ['unset-env', types.createListType(STRING)],
  ]),
  grant: new Map<string, Type>([
    ['net', BOOL],
    ['detach', BOOL],
    ['audit', BOOL],
    ['editor', createMapType(BOOL)],
    ['shell', createMapType(BOOL)],
  ]),
};

function inferBody(inference: Inference, block: Value, form: string): ReturnerType {
  const body = inference.createFreshVariable();
  const type = inferCallee(inference, block, 0, block.span);
  inference.expectType(type, types.createThunkType(body), block.span, { kind: 'scope-body', form });
  return inference.expectReturner(body, block.span, `a block of \`${form}\``);
}

export function inferTry(inference: Inference, { body, handler, span }: Try): ComputationType {
  const createArm = (node: Value, type: ComputationType): JoinedArm => {
    return { type, node, span: node.kind === 'thunk' ? getResultSpan(node.body) : node.span };
  };
  const bodyArm = createArm(body, inferBody(inference, body, 'try'));
  const recovery = inference.createFreshVariable();
  const expected = types.createThunkType(types.createArrowType(ERROR_RECORD, recovery));
  const found = inferCallee(inference, handler, 1, handler.span);
  inference.expectType(found, expected, handler.span, { kind: 'try-handler' });
  return joinArms(inference, 'try', span, [bodyArm, createArm(handler, recovery)]);
}

export function inferGuard(inference: Inference, { body, cleanup }: Guard): ComputationType {
  const type = inferBody(inference, body, 'guard');
  inferBody(inference, cleanup, 'guard');
  return type;
}

export function inferAudit(inference: Inference, { body }: Audit): ComputationType {
  const [, value] = inferBody(inference, body, 'audit').parts;
  // The fields of a child audit record depend on its kind, so they are untyped.
  const report = {
    status: types.INT,
    value,
    error: STRING,
    children: types.createListType(inference.createFreshVariable()),
  };
  return types.createValueReturner(types.createRecordType(Object.entries(report), types.CLOSED_ROW));
}

export function inferGrant(inference: Inference, { capabilities, body }: Grant): ComputationType {
  forEachLiteralEntry(inference, capabilities, (key, value) => inferOption(inference, 'grant', key, value));
  return inferBody(inference, body, 'grant');
}

export function inferWithin(inference: Inference, { options, body }: Within): ComputationType {
  const { handlerAnalysis } = inference;
  const installation = handlerAnalysis.addInstallation();
  const handlers: [string, Handler][] = [];
  const hasOnlyLiteralKeys = forEachLiteralEntry(inference, options, (key, value) => {
    if (key === 'handlers') handlers.push(...inferNamedHandlers(inference, value, installation));
    else if (key === 'handler') inferCatchAll(inference, value, installation);
    else if (key === 'kill-timeout') inferSeconds(inference, key, value);
    else if (key === 'env') inferEnvironment(inference, value);
    else inferOption(inference, 'within', key, value);
  });
  if (!hasOnlyLiteralKeys) installation.handlesAnyName = true;

  const mark = inference.handlers.mark();
  for (const [name, handler] of handlers) inference.handlers.set(name, handler);
  const type = handlerAnalysis.visitRegion(
    handlerAnalysis.createRegion({ escapes: false, activeInstallation: installation }),
    () => inferBody(inference, body, 'within'),
  );
  inference.handlers.restore(mark);
  return type;
}

function inferOption(inference: Inference, form: keyof typeof OPTIONS, key: string, value: Value): void {
  const type = inferValue(inference, value);
  const expected = OPTIONS[form].get(key);
  if (expected) inference.expectType(type, expected, value.span, { kind: 'option', form, key });
}

/** A duration is an Int or a Float. A type variable is left unsolved, and the runtime checks the value. */
function inferSeconds(inference: Inference, key: string, value: Value): void {
  const type = resolveTerm(inferValue(inference, value));
  if (type.kind === 'variable' || type.kind === 'Float') return;
  inference.expectType(type, types.INT, value.span, { kind: 'option', form: 'within', key });
}

/**
 * Calls `visit` on each entry of `map` that has a literal key, and infers the others. Returns whether all
 * keys are literal.
 */
function forEachLiteralEntry(
  inference: Inference,
  map: Value,
  visit: (key: string, value: Value) => void,
): boolean {
  if (map.kind !== 'map') {
    inferValue(inference, map);
    return false;
  }
  const hasLiteralKey = (entry: MapEntry | Spread): entry is MapEntry & { key: string } =>
    entry.kind === 'entry' && typeof entry.key === 'string';
  for (const entry of map.entries) {
    if (hasLiteralKey(entry)) {
      visit(entry.key, entry.value);
      continue;
    }
    if (entry.kind === 'entry') inferValue(inference, entry.key as Value);
    inferValue(inference, entry.value);
  }
  return map.entries.every(hasLiteralKey);
}

function inferNamedHandlers(
  inference: Inference,
  handlers: Value,
  installation: HandlerInstallation,
): [string, Handler][] {
  const namedHandlers: [string, Handler][] = [];
  const hasOnlyLiteralKeys = forEachLiteralEntry(inference, handlers, (name, value) => {
    installation.names.add(name);
    if (value.kind === 'thunk')
      namedHandlers.push([name, inferHandler(inference, name, value, installation)]);
    else inferValue(inference, value);
  });
  if (!hasOnlyLiteralKeys) installation.handlesAnyName = true;
  return namedHandlers;
}

function inferCatchAll(inference: Inference, handler: Value, installation: HandlerInstallation): void {
  const { handlerAnalysis } = inference;
  installation.handlesAnyName = true;
  if (handler.kind !== 'thunk') inferValue(inference, handler);
  else
    handlerAnalysis.visitRegion(
      handlerAnalysis.createRegion({ escapes: true, maskedInstallation: installation }),
      () => inferThunk(inference, handler),
    );
}

/**
 * `environment` must be a map, or a record of scalars. The fields may differ in type, since each is converted
 * to text.
 */
function inferEnvironment(inference: Inference, environment: Value): void {
  const type = resolveTerm(inferValue(inference, environment));
  const isScalar = (field: Type): boolean => isTextKind(resolveTerm(field).kind);
  if (type.kind === 'variable') return;
  const fields = type.kind === 'Record' ? [...getFields(type.parts[0]).values()] : undefined;
  for (const field of fields ?? []) inference.variableUses?.recordUse(field, 'text');
  if (fields?.every(isScalar)) return;
  const element = inference.createFreshVariable();
  inference.variableUses?.recordUse(element, 'text');
  inference.expectType(type, createMapType(element), environment.span, {
    kind: 'option',
    form: 'within',
    key: 'env',
  });
}
