/** Prints types in the notation of annotations. */
import { getSourceText } from '../../syntax/diagnostic.ts';
import { WILDCARD } from '../../syntax/type-ast.ts';
import { isName, quoteString } from '../../syntax/words.ts';
import { getFields, getRowTail } from './rows.ts';
import {
  createThunkType,
  resolveTerm,
  type ComputationType,
  type LabeledType,
  type Term,
  type Type,
} from './type.ts';
import { getOptionElement, getStreamElement, getTypeView, uncurryType } from './view.ts';

const ALPHABETS = { type: 'abcdefgh', row: 'rstu', route: 'mn' };
/** A type with shared subterms can print at exponential length, so only this many nodes are printed. */
const MAX_PRINTED_NODES = 64;
/** Keeps the printed type, with its parentheses, within the parser's nesting limit. */
const MAX_PRINTED_DEPTH = 20;

type Sort = keyof typeof ALPHABETS;

export function showType(type: Term): string {
  return new TypePrinter().show(type);
}

export function formatUnion(members: readonly string[]): string {
  return members.map(quoteString).join(' | ');
}

/** Formats the key of a record's field as it is written in a type. */
function formatKey(key: string): string {
  return isName(key.replace(/^`/, '')) ? key : quoteString(key);
}

/** Prints the types of one message, so that a variable has one name throughout. Omitted parts print as `_`. */
export class TypePrinter {
  private readonly names: Record<Sort, Map<Term, string>> = {
    type: new Map(),
    row: new Map(),
    route: new Map(),
  };
  /** The enclosing types, each with whether a type inside it has referred to it. */
  private readonly ancestors = new Map<Term, boolean>();
  private remainingNodes = 0;

  show(unresolved: Term): string {
    const term = resolveTerm(unresolved);
    this.remainingNodes = MAX_PRINTED_NODES;
    switch (term.kind) {
      case 'arrow':
      case 'returner':
        return this.formatComputation(term);
      case 'fields':
      case 'closed':
      case 'value':
      case 'bytes':
        return term.kind;
      default:
        return this.formatType(term);
    }
  }

  private formatType(unresolved: Type): string {
    const type = resolveTerm(unresolved);
    // All thunk types of one function body are one type, which a cycle of arrows must find again.
    const body = type.kind === 'Thunk' ? resolveTerm(type.parts[0]) : undefined;
    const identity = body?.kind === 'arrow' ? body : type;
    if (--this.remainingNodes < 0 || this.ancestors.size >= MAX_PRINTED_DEPTH) return WILDCARD;
    if (this.ancestors.has(identity)) {
      this.ancestors.set(identity, true);
      return this.getName(identity, 'type');
    }
    this.ancestors.set(identity, false);
    const text = this.formatConstructor(type);
    const isRecursive = this.ancestors.get(identity);
    this.ancestors.delete(identity);
    return isRecursive ? `(${text} as ${this.getName(identity, 'type')})` : text;
  }

  private formatConstructor(type: Type): string {
    switch (type.kind) {
      case 'variable':
        return this.getName(type, 'type');
      case 'List':
        return `[${this.formatType(type.parts[0])}]`;
      case 'Map':
      case 'Handle':
        return `${type.kind} ${this.formatArgument(type.parts[0])}`;
      case 'Record':
        return `[${this.formatEntries(type, (key, field) => this.formatField(type, key, field)).join(', ') || ':'}]`;
      case 'Variant':
        return this.formatVariant(type);
      case 'Thunk':
        return `{${this.formatComputation(type.parts[0])}}`;
      default:
        return type.members ? formatUnion(type.members) : type.kind;
    }
  }

  private formatField({ writtenFields }: LabeledType, key: string, type: Type): string {
    const fallback = writtenFields?.get(key)?.fallback;
    return `${formatKey(key)}: ${this.formatType(type)}${fallback ? ` = ${getSourceText(fallback.span)}` : ''}`;
  }

  private formatArgument(type: Type): string {
    const text = this.formatType(type);
    return /^\w+ |^#*'.* \| /s.test(text) ? `(${text})` : text;
  }

  private formatComputation(computation: ComputationType): string {
    const [parameters, body] = uncurryType(computation);
    return [...parameters.map((type) => this.formatType(type)), this.formatBody(body)].join(' -> ');
  }

  private formatBody(body: ComputationType): string {
    // A function that takes arguments without end is equivalent to one that returns such a function.
    if (body.kind === 'arrow') return this.formatType(createThunkType(body));
    if (body.kind === 'variable') return `${this.getName(body, 'type')} @${this.getName(body, 'route')}`;
    const route = resolveTerm(body.parts[0]);
    // A failed unification can leave the byte route beside the result that was expected, such as Bool.
    const { kind } = resolveTerm(body.parts[1]);
    if (route.kind === 'bytes' && (kind === 'Unit' || kind === 'variable')) return 'bytes';
    const result = this.formatType(body.parts[1]);
    return route.kind !== 'variable' ? result : `${result} @${this.getName(route, 'route')}`;
  }

  private formatVariant(variant: LabeledType): string {
    const optionElement = getOptionElement(variant);
    if (optionElement) return `Option ${this.formatArgument(optionElement)}`;
    if (isCompleteStream(variant)) return `Stream ${this.formatArgument(getStreamElement(variant)!)}`;
    const tags = this.formatEntries(variant, (tag, payload) =>
      resolveTerm(payload).kind === 'Unit' ? `\`${tag}` : `\`${tag} ${this.formatType(payload)}`,
    );
    return `<${tags.join(' | ')}>`;
  }

  private formatEntries(
    { parts: [row] }: LabeledType,
    formatEntry: (label: string, type: Type) => string,
  ): string[] {
    const entries = [];
    for (const [label, type] of getFields(row)) {
      if (--this.remainingNodes <= 0) return [...entries, `...${WILDCARD}`];
      entries.push(formatEntry(label, type));
    }
    const rest = getRowTail(row);
    return rest.kind === 'closed' ? entries : [...entries, `...${this.getName(rest, 'row')}`];
  }

  private getName(variable: Term, sort: Sort): string {
    const names = this.names[sort];
    const alphabet = ALPHABETS[sort];
    if (!names.has(variable)) {
      const suffixIndex = Math.floor(names.size / alphabet.length);
      names.set(
        variable,
        alphabet[names.size % alphabet.length]! + (suffixIndex === 0 ? '' : suffixIndex + 1),
      );
    }
    return names.get(variable)!;
  }
}

/** Whether `type` and each of its tails have only the tags and fields of a stream, with one element type. */
function isCompleteStream(type: Type): boolean {
  const element = getStreamElement(type);
  const visited = new Set([resolveTerm(type)]);
  for (const stream of visited) {
    const tags = getTypeView(stream);
    const head = getStreamElement(stream);
    if (!head || tags.kind !== 'Variant' || tags.fields.size !== 2) return false;
    const cell = getTypeView(tags.fields.get('more')!);
    if (cell.kind !== 'Record' || cell.fields.size !== 2) return false;
    const tail = getTypeView(cell.fields.get('tail')!);
    if (tail.kind !== 'Thunk' || tail.parameters.length > 0) return false;
    if (resolveTerm(head).kind !== resolveTerm(element!).kind) return false;
    visited.add(resolveTerm(tail.result));
  }
  return true;
}
