/** Derives from the call graph the facts about each function and call that the emitter uses. */

import type { Feature } from '../lower/features.ts';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { isStep, getOperands } from '../lower/traverse.ts';
import {
  chooseConvention,
  type CallingConvention,
  type FunctionSummary,
  type YieldMode,
} from './conventions.ts';
import { Cycles } from './cycles.ts';
import { EffectTable, getOwnEffects } from './effects.ts';
import { buildCallGraph, type CallSite } from './flow.ts';
import { findGrowingTemplates } from './growing-strings.ts';
import { inferKinds, getConstantKind, type KindLookup } from './kinds.ts';
import { classifyRecursion, type Recursion } from './recursion.ts';

export interface AnalysisOptions {
  /** The effects of separately compiled code that can call the program and pass functions to it, if any. */
  readonly foreignEffects: ir.Effects;
  readonly specialize: boolean;
  /** True if the entry only creates the definitions of a library, and so need not yield to the event loop. */
  readonly entryNeverYields: boolean;
}

export interface CallFacts {
  /** The effects of the call itself, excluding those of its operands. */
  readonly effects: ir.Effects;
  /** The code that it calls has no effect but to loop. */
  readonly hasPureTargets: boolean;
  readonly recursion: Recursion;
  /** It recurses through a primitive that requires yielding, so it must first unwind the stack. */
  readonly unwindsStack: boolean;
}

export interface Analysis {
  /** `callerMode` is the yield mode of the primitive that is the only caller of `fn`, if there is one. */
  getConvention(fn: ir.Fn, callerMode?: YieldMode): CallingConvention;
  getCallFacts(node: ir.Call | ir.Primitive): CallFacts;
  getEffects(node: ir.Statement): ir.Effects;
  readonly getKind: KindLookup;
  /** The interpolations that keep the character count of a string that they extend. */
  readonly growingTemplates: ReadonlySet<ir.Template>;
  /** The features that depend on the call graph. */
  readonly features: ReadonlySet<Feature>;
}

/** Each level of nesting can double the number of variants, so a more deeply nested program has none. */
const MAX_VARIANT_NESTING_DEPTH = 8;
/** Limited because a resumable function saves the result of each step in an extra parameter. */
const MAX_RESUMABLE_STEPS = 24;
const PURE_EFFECTS = Effect.Loops | Effect.Recurses;
const LONG_RUNNING = Effect.Loops | Effect.Suspends;

export function analyzeCallGraph(modules: ir.Define, entry: ir.Fn, options: AnalysisOptions): Analysis {
  const { specialize } = options;
  const graph = buildCallGraph(modules, entry);
  const sites = [...graph.sitesByFunction.values()].flat();
  const cycles = new Cycles(graph);

  const foreignEffects = sites.some((site) => getOwnEffects(site) === Effect.All)
    ? Effect.All
    : options.foreignEffects;
  const effects = new EffectTable(graph, cycles, {
    escaped: foreignEffects | (sites.some(createsStream) ? Effect.Loops : Effect.None),
    anyCall: specialize ? Effect.None : Effect.All,
    loopsSuspend: graph.maxNestingDepth > MAX_VARIANT_NESTING_DEPTH,
  });

  const getRecursion = classifyRecursion(graph, cycles, {
    compilesLoops: specialize,
    mayCallLoadedCode: foreignEffects === Effect.All,
  });
  const calls = new Map(
    sites.map((site) => [
      site.node,
      {
        effects: effects.getSiteEffects(site),
        hasPureTargets:
          specialize &&
          [...site.targets].every((target) => !(effects.getTargetEffects(target) & ~PURE_EFFECTS)),
        recursion: getRecursion(site),
        unwindsStack:
          site.node.kind === 'primitive' && site.node.requiresYielding === true && cycles.includes(site),
      },
    ]),
  );
  const getCallFacts = (node: ir.Call | ir.Primitive): CallFacts => calls.get(node)!;

  const summarizeFunction = (fn: ir.Fn, ownSites: readonly CallSite[]): FunctionSummary => {
    const hasRecursion = (recursion: Recursion): boolean =>
      ownSites.some(({ node }) => getCallFacts(node).recursion === recursion);
    const isRecursive = ownSites.some((site) => cycles.includes(site));
    const steps = ownSites.filter(({ node, isTail }) => !isTail && isStep(node));
    const canResume =
      specialize && fn !== entry && steps.length <= MAX_RESUMABLE_STEPS && !ownSites.some(catchesFailure);
    return {
      effects: effects.getTargetEffects(fn),
      isRecursive,
      hasRecursiveCall: ownSites.some(
        (site) => site.node.kind === 'call' && cycles.includes(site) && getRecursion(site) !== 'loop',
      ),
      isEntry: fn === entry,
      mayNeedYield: fn !== entry || !options.entryNeverYields,
      nonTailEffects: steps.reduce<ir.Effects>(
        (sum, { node }) => sum | getCallFacts(node).effects,
        isRecursive ? Effect.Loops : Effect.None,
      ),
      prefersResuming:
        canResume &&
        (!(effects.getTargetEffects(fn) & Effect.LikelySuspends) ||
          steps.some((site) => cycles.includes(site))),
      hasSelfLoop: hasRecursion('loop'),
      needsTrampoline: hasRecursion('trampoline'),
      unwindsStack: ownSites.some(({ node }) => getCallFacts(node).unwindsStack),
    };
  };
  const summaries = new Map([...graph.sitesByFunction].map(([fn, own]) => [fn, summarizeFunction(fn, own)]));

  const getEffects = (node: ir.Statement): ir.Effects =>
    getOperands(node).reduce(
      (sum, operand) => sum | getEffects(operand),
      node.kind === 'call' || node.kind === 'primitive' ? getCallFacts(node).effects : Effect.None,
    );
  const getKind = specialize ? inferKinds(modules, entry) : getConstantKind;
  const features = new Set<Feature>();
  if (sites.some((site) => effects.getSiteEffects(site) & LONG_RUNNING || cycles.includes(site)))
    features.add('signal-handling');
  if (options.foreignEffects === Effect.None && hasSuspensionInLoop(sites, cycles))
    features.add('deferred-handler-removal');
  const getConvention = (fn: ir.Fn, callerMode: YieldMode = 'dynamic'): CallingConvention =>
    chooseConvention(summaries.get(fn)!, callerMode);
  const growingTemplates = findGrowingTemplates([modules, entry.body], sites);
  return { getConvention, getCallFacts, getEffects, getKind, growingTemplates, features };
}

function hasSuspensionInLoop(sites: readonly CallSite[], cycles: Cycles): boolean {
  const looped = cycles.findReachable(
    sites.filter((site) => getOwnEffects(site) & Effect.Loops || cycles.includes(site)),
  );
  return sites.some((site) => getOwnEffects(site) & Effect.Suspends && looped.has(site.caller));
}

/** The tail of a stream that a builtin creates is also an escaped function, and it may loop. */
function createsStream({ node }: CallSite): boolean {
  return node.kind === 'primitive' && node.callsEscaped === true && (node.effects & Effect.Loops) !== 0;
}

/** A function that catches a failure cannot be resumed, because the failed step has no result to save. */
function catchesFailure({ node }: CallSite): boolean {
  return node.kind === 'primitive' && node.catchesFailure === true;
}
