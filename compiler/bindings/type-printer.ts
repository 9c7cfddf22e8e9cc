import { getDefaultParameterName } from '../../runtime/entry/host/description.ts';
import { resolveTerm, type Type, type Variable } from '../check/types/type.ts';
import { getSourceText } from '../syntax/diagnostic.ts';
import { isNumericBound } from './constraints.ts';
import type { DeclarationFile } from './declaration-file.ts';
import { collectOccurrences, flipPolarity, type Polarity, type Occurrences } from './occurrences.ts';
import { findOptionElement, toHostType, type FunctionHostType, type LabeledHostType } from './host-type.ts';

/** The TypeScript type of an Int in output position. */
export type IntegerType = 'number' | 'bigint' | 'number | bigint';

/** A longer type gets an alias, so that the text of a heavily shared type does not grow exponentially. */
const MAX_INLINE_TYPE_LENGTH = 400;

const SCALARS = { Unit: 'null', Bool: 'boolean', Float: 'number', String: 'string', Bytes: 'Uint8Array' };

/** `text` is undefined while the type is being printed. A recursive reference during that time assigns `alias`. */
interface PrintedType {
  text?: string;
  alias?: string;
}

/** Prints ral types as TypeScript, either within one generic `signature` or outside any. */
export class TypePrinter {
  private readonly printed = { input: new Map<Type, PrintedType>(), output: new Map<Type, PrintedType>() };
  /**
   * Type parameter names. A variable with no input occurrence is printed as `unknown`, since nothing checks its
   * value.
   */
  private readonly generics = new Map<Variable, string>();

  constructor(
    private readonly file: DeclarationFile,
    private readonly integer: IntegerType,
    private readonly signature?: Occurrences,
  ) {
    for (const variable of signature?.input.keys() ?? []) {
      if (!this.isGeneric(variable)) continue;
      const { size } = this.generics;
      this.generics.set(variable, String.fromCharCode(65 + (size % 26)) + (Math.floor(size / 26) || ''));
    }
  }

  /** Prints `type` in output position. A function is generic over its own type variables. */
  printOutputType(type: Type): string {
    const hostType = toHostType(type);
    if (hostType.kind !== 'Function') return this.printType(type, 'output');
    const inner = this.createSignaturePrinter(type);
    return inner.printTypeParameters([...inner.generics.keys()]) + inner.printFunction(hostType, 'output');
  }

  /** Prints the function `type` with its `lines` and `result` methods, if `RalFunction` cannot infer them. */
  printExportedFunction(type: Type, names?: readonly string[]): string {
    const { file } = this;
    const inner = this.createSignaturePrinter(type);
    const hostType = toHostType(type) as FunctionHostType;
    const typeParameters = inner.printTypeParameters([...inner.generics.keys()]);
    const head = typeParameters + inner.printParameters(hostType, 'output', names);
    const value = inner.printResolvedValue(hostType.result);
    if (!typeParameters) return `${head} => Promise<${value}>`;
    return `{
  ${head}: Promise<${value}>;
  lines${head}: AsyncIterableIterator<string>;
  result${head}: Promise<${file.importType('CallResult')}<${value}>>;
}`;
  }

  private createSignaturePrinter(type: Type): TypePrinter {
    const integer = this.integer === 'bigint' ? 'bigint' : 'number';
    return new TypePrinter(this.file, integer, collectOccurrences(type, 'output'));
  }

  /** A bounded variable is printed as its bound, unless a result has the values that were given for it. */
  private isGeneric(variable: Variable): boolean {
    const { constraints } = this.file;
    if (constraints.isUnchecked(variable)) return this.signature!.input.get(variable) !== 'variable';
    const bound = constraints.getBound(variable);
    return !bound || (!isNumericBound(bound) && this.signature!.output.has(variable));
  }

  /** Returns the type of the values that `variable` accepts, unless it accepts all. */
  private printBound(variable: Variable, polarity: Polarity): string | undefined {
    const { file, integer } = this;
    const bound = file.constraints.getBound(variable);
    if (!bound) return undefined;
    const suffix = file.constraints.isNullable(variable) ? ' | null' : '';
    if (!isNumericBound(bound))
      return file.includeHelperType(bound === 'text' ? 'TextValue' : 'CommandArgument') + suffix;
    const isExact = polarity === 'output' && (bound === 'Int' || integer === 'number');
    return (isExact ? integer : 'number | bigint') + suffix;
  }

  private printVariable(variable: Variable, polarity: Polarity): string {
    const isBounded = polarity === 'input' || isNumericBound(this.file.constraints.getBound(variable));
    return (
      this.generics.get(variable) ??
      (isBounded ? this.printBound(variable, polarity) : undefined) ??
      'unknown'
    );
  }

  private printTypeParameters(variables: readonly Variable[]): string {
    const printTypeParameter = (variable: Variable): string => {
      const isVariantRow = this.signature?.input.get(variable) === 'Variant';
      const bound = isVariantRow ? '{ tag: string }' : this.printBound(variable, 'input');
      return this.generics.get(variable) + (bound ? ` extends ${bound}` : '');
    };
    return printTypeArguments(variables.map(printTypeParameter));
  }

  private printType(type: Type, polarity: Polarity): string {
    const cached = this.printed[polarity].get(resolveTerm(type));
    if (cached)
      return (
        cached.text ??
        this.printAliasReference((cached.alias ??= this.file.createAliasName()), type, polarity)
      );
    const printed: PrintedType = {};
    this.printed[polarity].set(resolveTerm(type), printed);
    const text = this.printStructure(type, polarity);
    if (!printed.alias && text.length <= MAX_INLINE_TYPE_LENGTH) return (printed.text = text);
    const alias = printed.alias ?? this.file.createAliasName();
    this.file.aliases.push(
      `type ${alias}${this.printTypeParameters(this.findGenerics(type, polarity))} = ${text};`,
    );
    return (printed.text = this.printAliasReference(alias, type, polarity));
  }

  private findGenerics(type: Type, polarity: Polarity): Variable[] {
    if (this.generics.size === 0) return [];
    const { input, output } = collectOccurrences(type, polarity);
    return [...this.generics.keys()].filter((variable) => input.has(variable) || output.has(variable));
  }

  private printAliasReference(alias: string, type: Type, polarity: Polarity): string {
    return (
      alias +
      printTypeArguments(this.findGenerics(type, polarity).map((variable) => this.generics.get(variable)!))
    );
  }

  private printStructure(type: Type, polarity: Polarity): string {
    if (polarity === 'output' && this.file.constraints.isUnchecked(type)) return 'unknown';
    const hostType = toHostType(type);
    const option = polarity === 'input' && findOptionElement(hostType);
    if (option)
      return `${this.file.includeHelperType('OptionArgument')}<${this.printType(option, polarity)}>`;
    const modifier = polarity === 'input' ? 'readonly ' : '';
    switch (hostType.kind) {
      case 'Int':
        return polarity === 'input' ? 'number | bigint' : this.integer;
      case 'Handle':
        return this.file.importType('RalHandle');
      case 'variable':
        return this.printVariable(hostType.variable, polarity);
      case 'List':
        return `${modifier}${parenthesizeIfNeeded(this.printType(hostType.element, polarity))}[]`;
      case 'Map':
        return `{ ${modifier}[key: string]: ${this.printType(hostType.element, polarity)} }`;
      case 'Record':
        return this.printRecord(hostType, polarity);
      case 'Variant':
        return this.printVariant(hostType, polarity);
      case 'Function':
        return this.signature ? this.printFunction(hostType, polarity) : this.printOutputType(type);
      default:
        return hostType.members?.map(quoteString).join(' | ') ?? SCALARS[hostType.kind];
    }
  }

  private printRecord({ labels, rest, writtenFields }: LabeledHostType, polarity: Polarity): string {
    const fields = labels.map(([label, type]) => {
      const { doc, fallback } = writtenFields?.get(label) ?? {};
      const hasDefault = fallback !== undefined && polarity === 'input';
      const comment = [doc, hasDefault && `@default ${getSourceText(fallback.span)}`]
        .filter(Boolean)
        .join(' ');
      const prefix = comment && `/** ${escapeComment(comment).replaceAll('\n', ' ')} */ `;
      const text = this.printType(type, polarity);
      const name = prefix + printPropertyName(label);
      if (hasDefault) return `${name}?: ${parenthesizeFunction(text)} | undefined`;
      return `${name}${polarity === 'input' && isOption(type) ? '?' : ''}: ${text}`;
    });
    const others = rest && this.generics.get(rest);
    if (others === undefined || (polarity === 'output' && this.file.constraints.isUnchecked(rest!)))
      return printObjectType(fields);
    // TypeScript infers the whole argument type for the row variable, including the fields in `labels`.
    if (polarity === 'input' || labels.length === 0) return `${printObjectType(fields)} & ${others}`;
    return `${printObjectType(fields)} & Omit<${others}, ${labels.map(([label]) => quoteString(label)).join(' | ')}>`;
  }

  private printVariant({ labels, rest }: LabeledHostType, polarity: Polarity): string {
    const members = labels.map(([tag, payload]) => {
      const marker = this.isPayloadOptional(payload, polarity) ? '?' : '';
      return printObjectType([
        `tag: ${quoteString(tag)}`,
        `payload${marker}: ${this.printType(payload, polarity)}`,
      ]);
    });
    const others = rest && this.generics.get(rest);
    return (others ? [...members, others] : members).join(' | ') || 'never';
  }

  /** A payload is optional if it is Unit, or an unbounded input type variable that never occurs in output position. */
  private isPayloadOptional(payload: Type, polarity: Polarity): boolean {
    const hostType = toHostType(payload);
    if (hostType.kind !== 'variable') return hostType.kind === 'Unit';
    if (this.file.constraints.getBound(hostType.variable)) return false;
    return polarity === 'input' && !this.signature?.output.has(hostType.variable);
  }

  private printFunction(type: FunctionHostType, polarity: Polarity): string {
    return `${this.printParameters(type, polarity)} => ${this.printResult(type.result, polarity)}`;
  }

  /** A caller may omit trailing Options. */
  private printParameters(
    { parameters }: FunctionHostType,
    polarity: Polarity,
    names?: readonly string[],
  ): string {
    const lastRequiredIndex = parameters.findLastIndex((type) => polarity === 'input' || !isOption(type));
    const list = parameters.map((type, index) => {
      const name =
        (names?.[index] ?? getDefaultParameterName(index)) + (index > lastRequiredIndex ? '?' : '');
      return `${name}: ${this.printType(type, flipPolarity(polarity))}`;
    });
    return `(${list.join(', ')})`;
  }

  private printResolvedValue(result: FunctionHostType['result']): string {
    return result === 'stdout' ? 'string' : this.printType(result, 'output');
  }

  private printResult(result: FunctionHostType['result'], polarity: Polarity): string {
    if (polarity === 'output') return `Promise<${this.printResolvedValue(result)}>`;
    if (result !== 'stdout' && toHostType(result).kind === 'Unit') return 'unknown';
    const text = result === 'stdout' ? this.file.importType('Written') : this.printType(result, polarity);
    return `Promise<${text}> | ${parenthesizeFunction(text)}`;
  }
}

function isOption(type: Type): boolean {
  return findOptionElement(toHostType(type)) !== undefined;
}

function printTypeArguments(items: readonly string[]): string {
  return items.length === 0 ? '' : `<${items.join(', ')}>`;
}

function parenthesizeIfNeeded(type: string): string {
  return /^readonly |[|&]|=>/.test(type) ? `(${type})` : type;
}

function parenthesizeFunction(type: string): string {
  return type.includes('=>') ? `(${type})` : type;
}

export function escapeComment(text: string): string {
  return text.replaceAll('*/', '*\\/');
}

function printObjectType(members: readonly string[]): string {
  return members.length === 0 ? 'object' : `{ ${members.join('; ')} }`;
}

function quoteString(text: string): string {
  return JSON.stringify(text);
}

function printPropertyName(label: string): string {
  return /^[a-z_]\w*$/i.test(label) ? label : quoteString(label);
}
