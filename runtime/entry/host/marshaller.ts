import type { Callable } from '../../core/calls/callable.ts';
import type { LiteralsDescriptor } from '../../features/validation/descriptor.ts';
import { appendHint, suggestLiteral } from '../../features/validation/mismatches.ts';
import {
  formatAlternatives,
  type CompoundType,
  type FunctionType,
  type VariableType,
} from './description.ts';
import type { VariableBindings, VariableKey } from './generic-values.ts';

export type HostFunction = (...args: unknown[]) => unknown;

/** The per-call settings and function conversions that a `Marshaller` needs. */
export interface MarshallingContext {
  readonly types: readonly CompoundType[];
  /** `exact` produces a number for a safe integer, and a bigint otherwise. */
  readonly integerMode: 'number' | 'bigint' | 'exact';
  readonly variables: VariableBindings;
  functionToHost(callable: Callable, type: FunctionType, name: string): HostFunction;
  functionFromHost(callback: HostFunction, type: FunctionType, name: string): Callable;
}

const MAX_DEPTH = 1000;

/** Base class for the conversion of one value. Tracks the property path and the depth for error messages. */
export abstract class Marshaller {
  private readonly pathSegments: (string | number)[] = [];

  constructor(
    protected readonly context: MarshallingContext,
    /** The name of the root value in error messages, such as `deploy: target`. */
    private readonly name: string,
  ) {}

  /** Starts the conversion of a collection. Call `setPathSegment` before converting each element. */
  protected enterCollection(): void {
    if (this.pathSegments.push(0) <= MAX_DEPTH) return;
    throw new RangeError(`${this.name} contains itself, or is nested more than ${MAX_DEPTH} deep`);
  }

  protected setPathSegment(segment: string | number): void {
    this.pathSegments[this.pathSegments.length - 1] = segment;
  }

  protected leaveCollection<T>(converted: T): T {
    this.pathSegments.pop();
    return converted;
  }

  protected get depth(): number {
    return this.pathSegments.length;
  }

  /** Each field of a row has a type of its own. */
  protected getVariableKey(index: number, { isRow }: VariableType): VariableKey {
    return isRow ? `${index}.${this.pathSegments.at(-1)}` : index;
  }

  /** The message omits `text`, which may be a secret. */
  protected expectLiteral(text: string, type: LiteralsDescriptor): string {
    if (type.values.includes(text)) return text;
    const message = `${this.propertyPath} must be ${formatAlternatives(type.values)}, but is another string`;
    throw new TypeError(appendHint(message, suggestLiteral(text, type)));
  }

  /** Returns `convert()`, or `recover(thrown)` at the current path if it throws. */
  protected tryConversion<T>(convert: () => T, recover: (thrown: unknown) => T): T {
    const { depth } = this;
    try {
      return convert();
    } catch (thrown) {
      this.pathSegments.length = depth;
      return recover(thrown);
    }
  }

  /** The path of the element being converted, such as `deploy: target.zones[0]`. */
  protected get propertyPath(): string {
    const accessors = this.pathSegments.map((segment) =>
      typeof segment === 'string' && /^[a-z_]\w*$/i.test(segment)
        ? `.${segment}`
        : `[${JSON.stringify(segment)}]`,
    );
    return `${this.name}${accessors.join('')}`;
  }
}

/** Assigning to `__proto__` would change the object's prototype. */
export function setField<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Returns the signature for a function whose static type is a type variable. */
export function createUntypedSignature(arity: number): FunctionType {
  return { kind: 'Function', parameters: Array(arity).fill('variable'), result: 'variable' };
}

export function getSignature(callable: Callable, type: CompoundType | undefined): FunctionType {
  return type?.kind === 'Function' ? type : createUntypedSignature(callable.arity);
}
