import type * as es from 'estree';
import type { SourceFile, Span } from '../syntax/diagnostic.ts';
import type { BodyConvention } from '../analyze/conventions.ts';
import type { AnalyzedProgram } from '../analyze/program.ts';
import type { Feature } from '../lower/features.ts';
import type * as ir from '../lower/ir.ts';
import type { RequiredVariables } from '../lower/required-variables.ts';
import * as b from './builders.ts';
import { Frame, type EmitState } from './frame.ts';
import { findFunctionRanges } from './function-names.ts';
import { emitDefinitions, emitFunction } from './functions.ts';
import { Prelude, createRuntimeMember } from './prelude.ts';

/** A compiled program, independent of how it imports the runtime. */
export interface Unit extends RequiredVariables {
  readonly statements: readonly es.Statement[];
  readonly entry: es.Identifier;
  /** The members of the runtime that the statements use. */
  readonly runtimeNames: Set<string>;
  readonly features: ReadonlySet<Feature>;
  /** The external commands that it may run. */
  readonly commands: readonly string[];
  /** Its loads of files that are unknown at compile time, and so may run other commands. */
  readonly unknownLoads: readonly Span[];
  /** Its calls of programs whose names are computed. */
  readonly computedCommands: readonly Span[];
  readonly exports: AnalyzedProgram['exports'];
  readonly warnings: AnalyzedProgram['warnings'];
  /** Each source file, with the path that the program reports for it. */
  readonly sources: ReadonlyMap<SourceFile, string>;
}

const TOP_LEVEL: BodyConvention = {
  kind: 'synchronous',
  yieldMode: 'dynamic',
  hasCheckpoint: false,
  hasSelfLoop: false,
};

/** The runtime function that a program calls at startup to enable each feature. */
const FEATURE_INITIALIZERS = new Map<Feature, ir.RuntimeName>([
  ['linear-regex', 'enableLinearRegex'],
  ['signal-handling', 'enableSignalHandling'],
  ['deferred-handler-removal', 'enableDeferredHandlerRemoval'],
]);

export function emitUnit(program: AnalyzedProgram, sources: ReadonlyMap<SourceFile, string>): Unit {
  const { modules, entry, analysis, features, commands, patterns, unknownLoads, exports, warnings } = program;
  const prelude = new Prelude((file) => sources.get(file)!, findFunctionRanges([modules, entry.body]));
  const emission: EmitState = {
    analysis,
    prelude,
    entry,
    identifierNames: new Map(),
    variants: new Map(),
    contextAliases: new Map(),
  };
  const topLevel = new Frame(emission, TOP_LEVEL);
  const name = b.id('$main');
  for (const [feature, initializer] of FEATURE_INITIALIZERS)
    if (features.has(feature))
      topLevel.out.push(b.expressionStatement(topLevel.callRuntime(initializer, [])));
  for (const [text, pattern] of patterns)
    topLevel.out.push(
      b.expressionStatement(topLevel.callRuntime('definePattern', [b.literal(text), b.jsonValue(pattern)])),
    );
  emitDefinitions(topLevel, modules);
  topLevel.out.push(
    b.declareFunction(name, emitFunction(topLevel, entry, name, analysis.getConvention(entry))),
  );
  return {
    statements: [...prelude.statements, ...topLevel.out],
    entry: name,
    runtimeNames: prelude.runtimeNames,
    features,
    commands,
    variables: program.variables,
    conditionalVariables: program.conditionalVariables,
    unknownLoads,
    computedCommands: program.computedCommands,
    exports,
    warnings,
    sources,
  };
}

/** Returns the runtime's member `name` for code that follows `unit`, and records that `unit` uses it. */
export function referenceRuntime({ runtimeNames }: Unit, name: string): es.Expression {
  runtimeNames.add(name);
  return createRuntimeMember(name);
}
