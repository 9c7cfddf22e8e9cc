/**
 * Control-flow analysis (Shivers' 0-CFA): computes the possible targets of each call. To stay cheap, it
 * tracks functions only through variables, arguments and results. A function that flows anywhere else has
 * *escaped*, and a value from anywhere else may be any escaped function. It ignores types, because values
 * from `from-json` or a JavaScript caller are unchecked.
 */
import type * as ir from '../lower/ir.ts';
import { getOperands, getResultExpressions, getTailExpressions } from '../lower/traverse.ts';

export const ESCAPED = 'escaped';
/** The escaped functions that take no arguments. */
export const ESCAPED_BLOCK = 'escaped block';

export type Target = AbstractFunction | typeof ESCAPED_BLOCK;

/** A known function, or any escaped one. */
type AbstractFunction = ir.Fn | typeof ESCAPED;

export interface CallSite {
  readonly node: ir.Call | ir.Primitive;
  readonly caller: ir.Fn;
  readonly isTail: boolean;
  readonly targets: Set<Target>;
}

export interface CallGraph {
  readonly sitesByFunction: ReadonlyMap<ir.Fn, readonly CallSite[]>;
  readonly escapedValues: ReadonlySet<ir.Fn>;
  /** The maximum lexical nesting depth of blocks and functions. */
  readonly maxNestingDepth: number;
}

/** Further functions that reach a node are treated as escaped, which keeps the analysis linear. */
const MAX_TRACKED_FUNCTIONS = 16;

/** A node of the flow graph: the functions that reach it, and the listeners to run for each. */
class FlowNode {
  readonly functions = new Set<AbstractFunction>();
  readonly listeners: ((target: AbstractFunction) => void)[] = [];
}

/** `undefined` represents a value that is never a function. */
type Source = FlowNode | undefined;

export function buildCallGraph(modules: ir.Define, entry: ir.Fn): CallGraph {
  return new FlowAnalysis(modules, entry);
}

class FlowAnalysis implements CallGraph {
  readonly sitesByFunction = new Map<ir.Fn, CallSite[]>();
  readonly escapedValues = new Set<ir.Fn>();
  maxNestingDepth = 0;
  private readonly escaped = new Set<ir.Fn>();
  private depth = 0;
  private caller: ir.Fn;
  private tails = new Set<ir.Expression>();
  /** The node of each variable, and of each function's result. */
  private readonly flowNodes = new Map<ir.Variable | ir.Fn, FlowNode>();
  private readonly unknownValue = new FlowNode();
  private readonly worklist: (() => void)[] = [];

  constructor(modules: ir.Define, entry: ir.Fn) {
    this.caller = entry;
    this.unknownValue.functions.add(ESCAPED);
    this.walkNode(modules);
    this.markSourceEscaped(this.walkFunction(entry));
    for (let step = this.worklist.pop(); step; step = this.worklist.pop()) step();
  }

  private walkFunction(fn: ir.Fn): FlowNode {
    const { caller, tails, depth } = this;
    this.caller = fn;
    this.tails = new Set(getTailExpressions(fn.body));
    if (fn.signature) this.maxNestingDepth = Math.max(this.maxNestingDepth, ++this.depth);
    this.sitesByFunction.set(fn, []);
    this.addEdge(this.walkNode(fn.body), this.getFlowNode(fn));
    this.caller = caller;
    this.tails = tails;
    this.depth = depth;
    const closure = new FlowNode();
    closure.functions.add(fn);
    return closure;
  }

  private walkNode(node: ir.Statement): Source {
    switch (node.kind) {
      case 'variable':
        return this.getFlowNode(node);
      case 'closure':
        return this.walkFunction(node.fn);
      case 'define':
        for (const variable of node.variables)
          this.addEdge(this.walkFunction(variable.definition!), this.getFlowNode(variable));
        return undefined;
      case 'let':
        this.addEdge(this.walkNode(node.value), this.getFlowNode(node.variable));
        return undefined;
      case 'call':
        return this.walkCall(node);
      case 'primitive':
        return this.walkPrimitive(node);
      case 'match':
        for (const { payload } of node.arms)
          if (payload) this.addEdge(this.unknownValue, this.getFlowNode(payload));
        return this.walkOperands(node);
      default:
        return this.walkOperands(node);
    }
  }

  private walkOperands(node: ir.Expression): Source {
    const results = getResultExpressions(node);
    if (!results) {
      for (const operand of getOperands(node)) this.markSourceEscaped(this.walkNode(operand));
      return node.kind === 'field' || node.kind === 'property' ? this.unknownValue : undefined;
    }
    const result = new FlowNode();
    const operands = getOperands(node);
    operands.forEach((operand, index) => {
      const source = this.walkNode(operand);
      if (index >= operands.length - results.length) this.addEdge(source, result);
    });
    return result;
  }

  private walkCall(node: ir.Call): Source {
    const result = new FlowNode();
    const callee = this.walkNode(node.callee);
    const args = node.args.map((arg) => this.walkNode(arg));
    this.connectCall(this.addSite(node), callee, args, result);
    return result;
  }

  private walkPrimitive(node: ir.Primitive): Source {
    const site = this.addSite(node);
    if (node.callsEscaped) site.targets.add(ESCAPED);
    node.args.forEach((arg, index) => {
      const callbackArity = node.callbacks?.get(index);
      for (const part of arg.kind === 'array' ? arg.items : [arg]) {
        const argumentCount = part.kind === 'closure' && !part.fn.signature ? 0 : callbackArity;
        if (argumentCount === undefined) {
          this.markSourceEscaped(this.walkNode(part));
          continue;
        }
        const result = new FlowNode();
        this.connectCall(
          site,
          this.walkNode(part),
          new Array<Source>(argumentCount).fill(this.unknownValue),
          result,
        );
        this.markSourceEscaped(result);
      }
    });
    return this.unknownValue;
  }

  private addSite(node: ir.Call | ir.Primitive): CallSite {
    const site: CallSite = { node, caller: this.caller, isTail: this.tails.has(node), targets: new Set() };
    this.sitesByFunction.get(this.caller)!.push(site);
    return site;
  }

  private connectCall(site: CallSite, callee: Source, args: readonly Source[], result: FlowNode): void {
    this.addListener(callee, (target) => {
      if (target !== ESCAPED && target.parameters.length === args.length) {
        site.targets.add(target);
        target.parameters.forEach((parameter, index) =>
          this.addEdge(args[index], this.getFlowNode(parameter)),
        );
        this.addEdge(this.getFlowNode(target), result);
        return;
      }
      // The runtime curries a call with a different argument count, and the partial applications are not
      // tracked.
      site.targets.add(ESCAPED);
      this.markEscaped(target);
      for (const arg of args) this.markSourceEscaped(arg);
      this.addFunction(ESCAPED, result);
    });
  }

  private markSourceEscaped(source: Source): void {
    this.addListener(source, (target) => this.markEscaped(target));
  }

  private markEscaped(target: AbstractFunction): void {
    if (target === ESCAPED || this.escaped.has(target)) return;
    this.escaped.add(target);
    // A function without a signature, such as the entry, escapes to the runtime but is never a ral value.
    if (target.signature) this.escapedValues.add(target);
    for (const parameter of target.parameters) this.addFunction(ESCAPED, this.getFlowNode(parameter));
    this.markSourceEscaped(this.getFlowNode(target));
  }

  private addEdge(source: Source, flowNode: FlowNode): void {
    this.addListener(source, (target) => this.addFunction(target, flowNode));
  }

  private addListener(source: Source, listener: (target: AbstractFunction) => void): void {
    source?.listeners.push(listener);
    for (const target of source?.functions ?? []) this.worklist.push(() => listener(target));
  }

  private addFunction(target: AbstractFunction, flowNode: FlowNode): void {
    if (flowNode.functions.has(target)) return;
    if (target !== ESCAPED && flowNode.functions.size >= MAX_TRACKED_FUNCTIONS) {
      this.markEscaped(target);
      this.addFunction(ESCAPED, flowNode);
      return;
    }
    flowNode.functions.add(target);
    for (const listener of flowNode.listeners) this.worklist.push(() => listener(target));
  }

  private getFlowNode(key: ir.Variable | ir.Fn): FlowNode {
    let flowNode = this.flowNodes.get(key);
    if (!flowNode) this.flowNodes.set(key, (flowNode = new FlowNode()));
    return flowNode;
  }
}
