/** Computes the effects of each function and call, bottom-up over the call graph. */
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import type { Cycles } from './cycles.ts';
import { ESCAPED, type CallGraph, type CallSite, type Target } from './flow.ts';

export interface Assumptions {
  /** The effects that an escaped function may have, in addition to those of this program's code. */
  readonly escaped: ir.Effects;
  /** The effects assumed for every call, whatever its target. */
  readonly anyCall: ir.Effects;
  /** Treat every loop as if it could suspend. */
  readonly loopsSuspend: boolean;
}

export class EffectTable {
  private readonly effectsByTarget = new Map<Target, ir.Effects>();

  constructor(
    graph: CallGraph,
    cycles: Cycles,
    private readonly assumptions: Assumptions,
  ) {
    for (const component of cycles.components) {
      let sum: ir.Effects = Effect.None;
      for (const member of component) {
        if (typeof member === 'string') {
          sum |= assumptions.escaped;
          for (const fn of graph.escapedValues) sum |= this.getTargetEffects(fn);
          continue;
        }
        for (const site of graph.sitesByFunction.get(member)!)
          sum |=
            this.getSiteEffects(site) |
            (cycles.includes(site) ? Effect.Loops | Effect.Recurses : Effect.None);
      }
      sum = this.widenEffects(sum);
      // One escaped function that is likely to suspend does not make every unresolved call likely to.
      for (const member of component)
        this.effectsByTarget.set(member, member === ESCAPED ? sum & ~Effect.LikelySuspends : sum);
    }
  }

  getTargetEffects(target: Target): ir.Effects {
    return this.effectsByTarget.get(target) ?? Effect.None;
  }

  getSiteEffects(site: CallSite): ir.Effects {
    let sum = site.node.kind === 'call' ? this.assumptions.anyCall : site.node.effects;
    if (getOwnEffects(site) & Effect.Suspends) sum |= Effect.LikelySuspends;
    for (const target of site.targets) sum |= this.getTargetEffects(target);
    return this.widenEffects(sum);
  }

  private widenEffects(effects: ir.Effects): ir.Effects {
    return this.assumptions.loopsSuspend && effects & Effect.Loops ? effects | Effect.Suspends : effects;
  }
}

export function getOwnEffects({ node }: CallSite): ir.Effects {
  return node.kind === 'primitive' ? node.effects : Effect.None;
}
