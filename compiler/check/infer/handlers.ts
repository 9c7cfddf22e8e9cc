/** Statically known handlers: those in the literal options of a `within`, and aliases. */
import type { Call, Computation, Thunk, Value } from '../core.ts';
import type { HandlerInstallation } from '../gate/handler-analysis.ts';
import { getLiteralString, isEcho } from '../nodes.ts';
import { instantiateScheme } from '../types/schemes.ts';
import { BYTES_ROUTE, createListType, resolveTerm, STRING, UNIT, type Route } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import { uncurryType } from '../types/view.ts';
import type { Handler } from './handler-scope.ts';
import { inferAtBoundary, generalizeBinding } from './boundaries.ts';
import { getResultSpan } from './branches.ts';
import type { Inference } from './inference.ts';
import { inferThunk, inferValue } from './values.ts';

const ARGUMENT_LIST = createListType(STRING);

/** Infers the handler `thunk` for `name`. It must have the route of the handler or `echo` that it shadows. */
export function inferHandler(
  inference: Inference,
  name: string,
  thunk: Thunk,
  installation: HandlerInstallation,
): Handler {
  const { handlerAnalysis } = inference;
  const previous = inference.handlers.get(name);
  const span = getResultSpan(thunk.body);
  const scheme = inferAtBoundary(inference, () => {
    const type = handlerAnalysis.visitRegion(
      handlerAnalysis.createRegion({ escapes: true, maskedInstallation: installation }),
      () => inferThunk(inference, thunk, ARGUMENT_LIST),
    );
    const [route, result] = inference.expectReturner(uncurryType(type.parts[0])[1], span, 'a handler').parts;
    const requiredRoute = previous
      ? getHandlerRoute(inference, previous)
      : isEcho(name)
        ? BYTES_ROUTE
        : route;
    if (unifyTypes(route, requiredRoute)) {
      const isByteRouted = resolveTerm(requiredRoute).kind === 'bytes';
      inference.report({ kind: 'handler-route', span, name, isByteRouted, previous: previous?.span });
    } else if (resolveTerm(route).kind === 'bytes') {
      inference.expectType(result, UNIT, span, { kind: 'handler-result' });
    }
    return type;
  });
  generalizeBinding(inference, scheme, { name, span: thunk.span });
  return { scheme, span };
}

function getHandlerRoute(inference: Inference, { scheme }: Handler): Route {
  const [, body] = uncurryType(instantiateScheme(scheme, inference.level).parts[0]);
  return body.kind === 'returner' ? body.parts[0] : inference.createFreshVariable();
}

/** Returns false if `statement` is neither `alias` nor `unalias`. */
export function inferAliasStatement(inference: Inference, statement: Computation): boolean {
  if (statement.kind !== 'call' || !statement.bare || statement.callee.kind !== 'builtin') return false;
  const { handlerOperation } = statement.callee.builtin;
  if (!handlerOperation) return false;

  const { args, redirects, span } = statement;
  const name = redirects.length === 0 ? getLiteralName(statement) : undefined;
  const [, block] = args;
  if (handlerOperation === 'install' && name !== undefined && args.length === 2 && block?.kind === 'thunk') {
    installAlias(inference, name, block);
  } else if (handlerOperation === 'remove' && name !== undefined && args.length === 1) {
    removeAlias(inference, name);
  } else {
    inference.report({ kind: 'malformed-alias', span, operation: handlerOperation });
    if (handlerOperation === 'install') recordDynamicAlias(inference, statement);
    for (const argument of args)
      inferValue(inference, argument.kind === 'spread' ? argument.value : argument);
  }
  return true;
}

/** Records an `alias` call that is not a statement. It has no static scope, but still installs a handler. */
export function recordDynamicAlias({ handlerAnalysis }: Inference, call: Call): void {
  const name = getLiteralName(call);
  const installation =
    name === undefined ? handlerAnalysis.addUnknownInstallation() : handlerAnalysis.addInstallation();
  if (name !== undefined) installation.names.add(name);
  installation.activeFrom = handlerAnalysis.advanceSequence();
}

function getLiteralName({ args: [first] }: Call): string | undefined {
  return first && getLiteralString(first as Value);
}

function installAlias(inference: Inference, name: string, thunk: Thunk): void {
  const installation = inference.handlerAnalysis.addInstallation();
  installation.names.add(name);
  const handler = inferHandler(inference, name, thunk, installation);
  installation.activeFrom = inference.handlerAnalysis.advanceSequence();
  const previous = inference.handlers.get(name);
  const shadowed = previous?.alias ? previous.alias.shadowed : previous;
  inference.handlers.set(name, { ...handler, alias: { shadowed } });
}

function removeAlias(inference: Inference, name: string): void {
  const alias = inference.handlers.get(name)?.alias;
  if (alias) inference.handlers.set(name, alias.shadowed);
}
