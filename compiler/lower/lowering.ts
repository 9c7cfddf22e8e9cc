import type { PrecompiledPattern } from '../../runtime/builtins/regex/engine/patterns.ts';
import type * as core from '../check/core.ts';
import type { TypeCheckResult } from '../check/index.ts';
import type { Annotations } from '../check/inference-results.ts';
import type { Span } from '../syntax/diagnostic.ts';
import type { Connection } from './connections.ts';
import { OPEN_FEATURES, type Feature } from './features.ts';
import type * as ir from './ir.ts';
import { createVariable } from './nodes.ts';

export type CheckedProgram = Pick<TypeCheckResult, 'program' | 'annotations' | 'getBinderType'>;

export interface LoweringOptions {
  /** A `script` is a whole program, a `library` is called from JavaScript, and a `loaded` file from ral. */
  readonly target: 'script' | 'library' | 'loaded';
  /** The whole run is audited, so the entry returns the record `{status, value}`. */
  readonly audit?: boolean | undefined;
  /** If false, disables the optimizations. Differential tests use that output as their reference. */
  readonly specialize?: boolean | undefined;
}

/** The state of lowering one program. */
export class Lowering {
  readonly program: core.Program;
  readonly annotations: Annotations;
  /** The features that the code lowered so far uses. */
  readonly usedFeatures = new Set<Feature>();
  /** The names of the external commands that the program may run. */
  readonly commands = new Set<string>();
  /** The regexes that were translated at compile time, by source text. */
  readonly patterns = new Map<string, PrecompiledPattern>();
  /** The loads of files that are unknown at compile time. */
  readonly unknownLoads = new Set<Span>();
  /** The calls of programs whose names are computed. */
  readonly computedCommands = new Set<Span>();
  /** Values that were hoisted out of their computation, and the expression that replaces each. */
  readonly hoistedValues = new Map<core.Value, ir.Expression>();
  /** The calls whose value is used without a capture. One that reaches a handler instead needs its own. */
  readonly uncapturedResults = new Set<core.SourcedCall>();
  /** How computations are connected to the redirects and pipes written directly around them. */
  readonly connections = new Map<core.Computation, Connection>();
  /** The function that loads each module linked by `use`. */
  readonly loaders = new Map<core.Module, ir.Variable>();
  readonly sources = new Set<core.Module>();
  /** The module that is being lowered. */
  module: core.Module;
  private readonly variables = new Map<core.Binder, ir.Variable>();

  constructor(
    readonly checked: CheckedProgram,
    readonly options: LoweringOptions,
    /** The features that the generated code supports. */
    readonly features: ReadonlySet<Feature>,
  ) {
    this.program = checked.program;
    this.annotations = checked.annotations;
    this.module = checked.program.entry;
    this.sources.add(this.module);
  }

  getVariable(binder: core.Binder): ir.Variable {
    let existing = this.variables.get(binder);
    if (!existing) this.variables.set(binder, (existing = createVariable(binder.name)));
    return existing;
  }

  /** Maps `binder` to `target` in all code that is lowered after this call. */
  rebindVariable(binder: core.Binder, target: ir.Variable): void {
    this.variables.set(binder, target);
  }

  requireFeatures(...features: readonly Feature[]): void {
    for (const feature of features) this.usedFeatures.add(feature);
  }

  recordUnknownLoad(span: Span): void {
    this.unknownLoads.add(span);
    this.requireFeatures(...OPEN_FEATURES);
  }
}

export function throwUnexpectedNode(node: { readonly kind: string }): never {
  throw new Error(`unexpected ${node.kind} node in a checked program`);
}
