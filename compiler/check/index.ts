import { getLineIndex, type Span } from '../../runtime/base/site.ts';
import { deduplicateDiagnostics, isError, type Diagnostic, type SourceFile } from '../syntax/diagnostic.ts';
import { isSyntaxError } from '../syntax/errors.ts';
import { checkAnnotationUses } from './annotations/uses.ts';
import type { Program } from './core.ts';
import { checkExternalArguments } from './gate/gate.ts';
import { findHiddenShapes } from './gate/hidden-shapes.ts';
import { findVariableUses } from './gate/variable-uses.ts';
import { checkShellBuiltinCalls } from './gate/shell-builtins.ts';
import { findNonTextOperands } from './gate/text-operands.ts';
import { Inference, TypeTooLargeError } from './infer/inference.ts';
import { findIncomparableOperands, findNonNumericOperands } from './infer/comparisons.ts';
import { InstantiationLog } from './infer/instantiations.ts';
import { inferModule } from './infer/modules.ts';
import { VariableUseLog, type VariableUses } from './infer/variable-uses.ts';
import { createDiagnostic } from './errors/index.ts';
import { OriginLabeler } from './errors/origins.ts';
import type { CheckError } from './errors/type-error.ts';
import type { Annotations } from './inference-results.ts';
import { createBuiltinCallTest } from './overrides.ts';
import { createTypeQueries, type TypeQueries } from './queries.ts';
import { resolveNames, type Resolved, type ResolveOptions } from './resolve/index.ts';
import { resolveTerm, createThunkType, type ComputationType, type Type } from './types/type.ts';
import { getResultKind } from './types/view.ts';
import { checkUsage } from './usage/index.ts';
import { EXIT_STATUS, UNKNOWN } from './usage/usage.ts';

export { parseBuiltinScheme } from './types/notation.ts';
export { showType } from './types/show.ts';
export type { Type } from './types/type.ts';
export { getStreamElement, getTypeView, type Signature, type TypeView } from './types/view.ts';

export interface CheckOptions extends ResolveOptions {
  /** Also warns about invalid arguments that only the run-time guard rejects (W0120 and W0121). */
  readonly hiddenShapes?: boolean | undefined;
  /** The file runs inside a program that may have installed any handler. */
  readonly openHandlers?: boolean | undefined;
  /** A host or another file receives the entry's result and bindings. */
  readonly isImported?: boolean | undefined;
}

export interface TypeCheckResult extends TypeQueries {
  readonly program: Program;
  readonly annotations: Annotations;
  /** In source order, file by file. */
  readonly diagnostics: readonly Diagnostic[];
  /** The type of the entry's statements, taken as a block. */
  readonly resultType: Type;
  /** Empty unless the file was checked with `isImported`. */
  findVariableUses(): VariableUses;
}

/** Parses, resolves and type-checks a file and the modules that it links. */
export function typeCheckFile(file: SourceFile, options: CheckOptions = {}): TypeCheckResult {
  const checkResolved = (resolved: Resolved): [TypeCheckResult, Inference] => {
    const inference = new Inference(
      new InstantiationLog(options.hiddenShapes === true),
      options.isImported ? new VariableUseLog() : undefined,
    );
    return [checkProgram(resolved, inference, options), inference];
  };
  const resolved = resolveNames(file, options);
  const [withCommands, inference] = checkResolved(resolved);
  const isBuiltinCall = createBuiltinCallTest(inference);
  if (!resolved.overriddenHeads.some(({ builtin, span }) => isBuiltinCall(builtin, span)))
    return withCommands;

  // Those calls have the types of builtins, not of commands, so the first inference does not apply.
  const overridden = new Set(resolved.program.overridden);
  const [withBuiltins] = checkResolved(resolveNames(file, { ...options, isBuiltinCall }, overridden));
  // A handler whose calls do not fit the builtin's type is an unrelated command of the same name.
  const isUnrelated = withBuiltins.diagnostics.some(isError) && !withCommands.diagnostics.some(isError);
  return isUnrelated ? withCommands : withBuiltins;
}

function checkProgram(resolved: Resolved, inference: Inference, options: CheckOptions): TypeCheckResult {
  const { program, diagnostics } = resolved;
  if (options.openHandlers) inference.handlerAnalysis.addUnknownInstallation().activeFrom = 0;
  const result = inferProgram(inference, program);
  checkAnnotationUses(inference, program);
  const { validations } = inference.annotated;

  const { captured, valueRoutedArms } = inference;
  const checkErrors = collectErrors(inference, resolved, options);
  const labeler = new OriginLabeler(inference, program.entry, checkErrors);
  const errors = checkErrors.map((error) => labeler.addOrigin(error, createDiagnostic(error)));
  const unitIfs = new Set(
    [...inference.ifsWithoutElse].filter(([, body]) => getResultKind(body) === 'Unit').map(([node]) => node),
  );
  return {
    program,
    annotations: {
      captured,
      valueRoutedArms,
      unitIfs,
      validations,
      endsInBool: getResultKind(result) === 'Bool',
    },
    diagnostics: sortBySourceOrder(deduplicateDiagnostics([...diagnostics, ...errors])),
    resultType: createThunkType(result),
    findVariableUses: () => findVariableUses(inference),
    ...createTypeQueries(inference),
  };
}

/** Returns 2 if `diagnostics` has a syntax error, 1 if it has any other error, and 0 otherwise. */
export function getExitStatus(diagnostics: readonly Diagnostic[]): number {
  if (diagnostics.some(isSyntaxError)) return 2;
  return diagnostics.some(isError) ? 1 : 0;
}

/** Runs the checks that need the solved types, and returns their errors after those of inference. */
function collectErrors(
  inference: Inference,
  { program, diagnostics }: Resolved,
  options: CheckOptions,
): CheckError[] {
  const { externalArguments, handlerAnalysis } = inference;
  const { hiddenShapes, isImported } = options;
  const typeErrors = inference.errors.splice(0);
  checkUsage(inference, program.entry, isImported ? UNKNOWN : EXIT_STATUS);
  // A line that has another error is not also reported as having no effect.
  const getLineKey = ({ span: { file, start } }: { readonly span: Span }): string =>
    `${getLineIndex(file, start)} ${file.path}`;
  const invalidLines = new Set([...diagnostics.filter(isError), ...typeErrors].map(getLineKey));
  return [
    ...typeErrors,
    ...inference.errors.filter((error) => !invalidLines.has(getLineKey(error))),
    ...checkExternalArguments(externalArguments, handlerAnalysis).filter(
      ({ kind }) => hiddenShapes || kind !== 'interceptable-argument',
    ),
    ...checkShellBuiltinCalls(inference.shellBuiltinCalls, handlerAnalysis),
    ...findNonTextOperands(inference.textOperands),
    ...findNonNumericOperands(inference),
    ...findIncomparableOperands(inference),
    ...(hiddenShapes ? findHiddenShapes(externalArguments, inference.instantiations) : []),
  ];
}

function inferProgram(inference: Inference, { entry }: Program): ComputationType {
  try {
    return resolveTerm(inferModule(inference, entry));
  } catch (thrown) {
    if (!(thrown instanceof TypeTooLargeError)) throw thrown;
    inference.report(thrown.error);
    return inference.createFreshVariable();
  }
}

function sortBySourceOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = [...new Set(diagnostics.map(({ span }) => span.file))];
  return diagnostics.toSorted(
    ({ span: a }, { span: b }) => files.indexOf(a.file) - files.indexOf(b.file) || a.start - b.start,
  );
}
