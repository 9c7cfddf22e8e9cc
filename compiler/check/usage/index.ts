/**
 * Finds results, output and bindings that are lost. The pass visits each statement list backwards, so that all
 * uses of a name are known when it reaches the binding, and passes each computation the `Usage` of its result.
 */
import type { Binder, Call, Chain, Computation, If, Let, Load, Module, Pattern } from '../core.ts';
import type { Pipeline, Redirectable, Sequence, Spread, Thunk, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import type { CallbackRole } from '../types/callback-roles.ts';
import { checkCallback, getCallbackUsage } from './callbacks.ts';
import {
  checkBranchReturn,
  checkFallbackReturn,
  checkFollowedReturn,
  checkHandlerReturn,
  checkRebinding,
  checkUnreadHandle,
} from './bindings.ts';
import {
  checkCallResult,
  checkChain,
  checkForcedPath,
  checkReturnedValue,
  getCalleeUsage,
} from './results.ts';
import { StatusReadCounter } from './status-reads.ts';
import { checkRedirects, StageChecker } from './streams.ts';
import {
  CONSUMED,
  DISCARDED,
  EXIT_STATUS_OF_CALLER,
  getFollowedUsage,
  joinUsages,
  mayBeRead,
  UNKNOWN,
} from './usage.ts';
import type { Usage } from './usage.ts';

/** Reports to `inference` what `entry` and its modules lose. `usage` is that of the entry's result. */
export function checkUsage(inference: Inference, entry: Module, usage: Usage): void {
  new UsageChecker(inference).visitModule(entry, usage, mayBeRead(usage));
}

class UsageChecker {
  /** Has each binder that is referenced after the current statement; for a function, with the usage of its calls. */
  private readonly uses = new Map<Binder, Usage>();
  /** The binders whose value is used for more than its length. */
  private readonly consumed = new Set<Binder>();
  private readonly visitedModules = new Set<Module>();
  private readonly stageChecker: StageChecker;
  private readonly statusReads: StatusReadCounter;
  /** The callback of the innermost enclosing loop. */
  private loopBody: Thunk | undefined;

  constructor(private readonly inference: Inference) {
    this.stageChecker = new StageChecker(inference);
    this.statusReads = new StatusReadCounter(inference);
  }

  visitModule(module: Module, usage: Usage, isExported: boolean): void {
    if (this.visitedModules.has(module)) return;
    this.visitedModules.add(module);
    if (isExported) for (const binder of module.bindings) this.recordUse(binder, UNKNOWN);
    this.visitSequence(module.body, usage);
  }

  private recordUse(binder: Binder, usage: Usage): void {
    const known = this.uses.get(binder);
    if (known !== usage) this.uses.set(binder, known ? joinUsages(known, usage) : usage);
  }

  /** `isPlainBlock` is set for `!{ … }`, which is written to limit the scope of its bindings. */
  private visitSequence(sequence: Sequence, usage: Usage, isPlainBlock = false): void {
    const { statements } = sequence;
    let isStatusRead = usage.isStatusRead;
    for (let index = statements.length - 1; index >= 0; index--) {
      const statement = statements[index]!;
      const previousReadCount = this.statusReads.count;
      if (statement.kind === 'let') {
        this.visitLet(statement, sequence, isPlainBlock);
      } else if (statement.kind === 'definitions') {
        for (const { binder, thunk } of statement.members)
          this.visitThunk(thunk, this.uses.get(binder) ?? UNKNOWN);
      } else {
        if (index < statements.length - 1) checkFollowedReturn(this.inference, statement);
        // A lone `false` has no other purpose than to set the status.
        isStatusRead ||=
          previousReadCount > 0 && statement.kind === 'return' && statement.value.kind === 'literal';
        this.visitComputation(
          statement,
          index === statements.length - 1 ? usage : getFollowedUsage(isStatusRead),
        );
        isStatusRead = false;
      }
      isStatusRead ||= this.statusReads.count > previousReadCount;
    }
  }

  private visitLet({ pattern, annotation, value }: Let, sequence: Sequence, isPlainBlock: boolean): void {
    const { inference, uses, loopBody } = this;
    const isRead = pattern.kind === 'name' ? uses.has(pattern.binder) : pattern.kind !== 'wildcard';
    if (pattern.kind === 'name') {
      const { binder } = pattern;
      if (!isRead) checkUnreadHandle(inference, binder);
      if (binder.shadowed) {
        const isOuterRead = uses.has(binder.shadowed);
        checkRebinding(inference, binder, value, { sequence, loopBody, isPlainBlock, isRead, isOuterRead });
      }
    }
    this.visitPattern(pattern);
    if (annotation) this.visitValues([...annotation.defaults.values()]);
    const isConsumed = pattern.kind === 'name' ? this.consumed.has(pattern.binder) : isRead;
    this.visitComputation(value.computation, isConsumed ? CONSUMED : UNKNOWN);
  }

  private visitComputation(node: Computation, usage: Usage): void {
    if ((node as Partial<Redirectable>).redirects?.length) this.visitRedirects(node as Redirectable);
    switch (node.kind) {
      case 'return':
        if (!mayBeRead(usage)) checkReturnedValue(this.inference, node, usage);
        return this.visitValue(node.value, usage.consumer === 'value' ? CONSUMED : UNKNOWN);
      case 'call':
        return this.visitCall(node, usage);
      case 'command':
        return this.visitValues(node.args);
      case 'sourced-call':
        return this.visitComputation(node.otherwise, UNKNOWN);
      case 'load':
        return this.visitLoad(node, usage);
      case 'pipeline':
        return this.visitPipeline(node, usage);
      case 'chain':
        return this.visitChain(node, usage);
      case 'if':
        return this.visitIf(node, usage);
      case 'case':
        for (const { pattern, body } of node.arms) {
          this.visitComputation(body, usage);
          this.visitPattern(pattern);
        }
        return this.visitValue(node.scrutinee);
      case 'try':
        if (usage.isFollowed) checkHandlerReturn(this.inference, node.handler);
        this.visitCallee(node.handler, { ...usage, isFallback: true });
        return this.visitCallee(node.body, { ...usage, failureObserver: 'try' });
      case 'guard':
        this.visitCallee(node.cleanup, DISCARDED);
        return this.visitCallee(node.body, usage);
      case 'within':
      case 'grant':
        this.visitCallee(node.body, usage);
        return this.visitValue(node.kind === 'within' ? node.options : node.capabilities);
      case 'audit':
        return this.visitCallee(node.body, UNKNOWN);
      case 'sequence':
        return this.visitSequence(node, usage);
      case 'invalid':
        return;
    }
  }

  private visitRedirects({ redirects }: Redirectable): void {
    checkRedirects(this.inference, redirects);
    for (const redirect of redirects) if (redirect.kind !== 'duplicate') this.visitValue(redirect.target);
  }

  private visitCall(call: Call, usage: Usage): void {
    const { inference } = this;
    const { callee, args } = call;
    if (callee.kind === 'thunk' && callee.parameters.length === 0 && args.length === 0) {
      if (mayBeRead(usage)) checkForcedPath(inference, callee);
      return this.visitSequence(callee.body, usage, true);
    }
    if (!mayBeRead(usage) && this.stageChecker.checkRedirectedValue(call))
      checkCallResult(inference, call, usage);
    if (callee.kind !== 'builtin') {
      this.visitCallee(callee, getCalleeUsage(inference, call, usage));
      return this.visitValues(args);
    }
    const roles = inference.getCallbackRoles(callee.builtin);
    for (let index = args.length - 1; index >= 0; index--) {
      const argument = args[index]!;
      const role = roles[index];
      if (role && argument.kind !== 'spread') this.visitCallback(call, argument, role, usage);
      else this.visitValue(argument, callee.builtin.traits?.integerBound === 'length' ? UNKNOWN : CONSUMED);
    }
  }

  private visitCallback(call: Call, callback: Value, role: CallbackRole, callUsage: Usage): void {
    const usage = getCallbackUsage(this.inference, call, callback, role, callUsage);
    checkCallback(this.inference, call, callback, role, role === 'collected' ? callUsage : usage);
    const { loopBody } = this;
    if (callback.kind === 'thunk' && role !== 'ignored' && role !== 'returned') this.loopBody = callback;
    this.visitCallee(callback, usage);
    this.loopBody = loopBody;
  }

  /** Visits a block or function that is run where it is written. `usage` is that of its result. */
  private visitCallee(callee: Value, usage: Usage): void {
    if (callee.kind === 'thunk') return this.visitThunk(callee, usage);
    if (callee.kind !== 'variable') return this.visitValue(callee);
    const { consumer } = usage;
    if (consumer === 'value') this.consumed.add(callee.binder);
    this.statusReads.recordCall(callee.binder);
    this.recordUse(
      callee.binder,
      usage.isInCallee || mayBeRead(usage) ? usage : { ...DISCARDED, consumer, isInCallee: true },
    );
  }

  private visitThunk({ parameters, annotation, body }: Thunk, usage: Usage): void {
    if (annotation) this.visitValues([...annotation.defaults.values()]);
    this.visitSequence(body, usage);
    for (let index = 0; index < parameters.length; index++) this.visitPattern(parameters[index]!);
  }

  private visitLoad({ form, path, module }: Load, usage: Usage): void {
    this.visitValue(path);
    if (module)
      this.visitModule(module, form === 'source' && mayBeRead(usage) ? UNKNOWN : EXIT_STATUS_OF_CALLER, true);
  }

  private visitPipeline(pipeline: Pipeline, usage: Usage): void {
    const { stages } = pipeline;
    for (let index = stages.length - 1; index >= 0; index--) {
      const isValid = this.stageChecker.checkStage(pipeline, index);
      this.visitComputation(stages[index]!, isValid && index === stages.length - 1 ? usage : UNKNOWN);
    }
  }

  private visitChain(chain: Chain, usage: Usage): void {
    const { arms } = chain;
    const armUsage = checkChain(this.inference, chain, usage) ? usage : UNKNOWN;
    for (let index = arms.length - 1; index >= 0; index--) {
      if (index > 0 && usage.isFollowed) checkFallbackReturn(this.inference, arms[index]!);
      const failureObserver = index < arms.length - 1 ? '?' : usage.failureObserver;
      this.visitComputation(arms[index]!, { ...armUsage, failureObserver, isFallback: index > 0 });
    }
  }

  private visitIf(node: If, usage: Usage): void {
    const { branches, otherwise } = node;
    // Without an `else`, the result of each branch is discarded.
    const { isFollowed, isStatusRead, failureObserver } = usage;
    const bodyUsage: Usage = otherwise ? usage : { ...DISCARDED, isFollowed, isStatusRead, failureObserver };
    const visitBranch = (body: Computation): void => {
      const isValid = !isFollowed || isStatusRead || checkBranchReturn(this.inference, body, node);
      this.visitComputation(body, isValid ? bodyUsage : UNKNOWN);
    };
    if (otherwise) visitBranch(otherwise);
    for (let index = branches.length - 1; index >= 0; index--) {
      visitBranch(branches[index]!.body);
      this.visitValue(branches[index]!.condition);
    }
  }

  private visitPattern(pattern: Pattern): void {
    if (pattern.kind === 'list') for (const item of pattern.items) this.visitPattern(item);
    if (pattern.kind !== 'map') return;
    for (const field of pattern.fields) {
      this.visitPattern(field.pattern);
      if (field.fallback) this.visitValue(field.fallback);
    }
  }

  private visitValues(values: readonly (Value | Spread)[]): void {
    for (let index = 0; index < values.length; index++) this.visitValue(values[index]!);
  }

  /** `usage` is `CONSUMED`, or `UNKNOWN` if the content of `value` may not matter. */
  private visitValue(value: Value | Spread, usage = CONSUMED): void {
    switch (value.kind) {
      case 'variable':
        if (usage === CONSUMED) this.consumed.add(value.binder);
        return this.recordUse(value.binder, UNKNOWN);
      case 'ambient':
        if (value.name === 'STATUS') this.statusReads.recordRead();
        return;
      case 'sourced':
        return value.otherwise && this.visitValue(value.otherwise);
      case 'spread':
        return this.visitValue(value.value);
      case 'interpolation':
        return this.visitValues(value.parts);
      case 'list':
        return this.visitValues(value.items);
      case 'map':
        for (const entry of value.entries) {
          if (entry.kind === 'entry' && typeof entry.key !== 'string') this.visitValue(entry.key);
          this.visitValue(entry.value);
        }
        return;
      case 'variant':
        return value.payload && this.visitValue(value.payload);
      case 'thunk':
        return this.visitThunk(value, UNKNOWN);
      case 'index':
        this.visitValue(value.target);
        return this.visitValue(value.key);
      case 'unary':
        return this.visitValue(value.operand);
      case 'binary':
        this.visitValue(value.left);
        return this.visitValue(value.right);
      case 'result':
        return this.visitComputation(value.computation, usage);
      case 'literal':
      case 'tilde':
      case 'builtin':
      case 'invalid':
        return;
    }
  }
}
