import type { CharSet } from './char-set.ts';
import type { Translation } from './regex.ts';

/** The syntax tree of a pattern, with flags applied and non-capturing groups removed. */
export type Node = Character | Assertion | Sequence | Alternation | Capture | Repeat;

interface Character {
  readonly kind: 'character';
  readonly set: CharSet;
}

export interface Assertion {
  readonly kind: 'assertion';
  /** The assertion in JavaScript's syntax. */
  readonly source: string;
  /** The assertion in RE2's syntax, if RE2 supports it. */
  readonly re2?: string | undefined;
  /** The assertion is always false immediately after a character of this set. */
  readonly notAfter?: CharSet;
  /** True if `re2` is equivalent only on ASCII input. */
  readonly unicode?: boolean;
}

interface Sequence {
  readonly kind: 'sequence';
  readonly parts: readonly Node[];
}

interface Alternation {
  readonly kind: 'alternation';
  readonly parts: readonly Node[];
}

interface Capture {
  readonly kind: 'capture';
  readonly body: Node;
}

export interface Repeat {
  readonly kind: 'repeat';
  readonly body: Node;
  readonly min: number;
  /** May be `Infinity`. */
  readonly max: number;
  readonly greedy: boolean;
}

export interface Pattern {
  readonly root: Node;
  readonly groups: Translation['groups'];
}

export function getChildren(node: Node): readonly Node[] {
  return 'parts' in node ? node.parts : 'body' in node ? [node.body] : [];
}

export function someNode(node: Node, predicate: (node: Node) => boolean): boolean {
  return predicate(node) || getChildren(node).some((child) => someNode(child, predicate));
}

export function matchesEmpty(node: Node): boolean {
  if (node.kind === 'character') return false;
  if (node.kind === 'alternation') return node.parts.some(matchesEmpty);
  return (node.kind === 'repeat' && node.min === 0) || getChildren(node).every(matchesEmpty);
}

export function printQuantifier({ min, max, greedy }: Omit<Repeat, 'kind' | 'body'>): string {
  return `{${min},${max === Infinity ? '' : max}}${greedy ? '' : '?'}`;
}

/** Prints the nodes whose syntax JavaScript and RE2 share, and calls `printOther` for the others. */
export function printNode(node: Node, printOther: (node: Character | Assertion | Repeat) => string): string {
  const printChild = (child: Node): string => printNode(child, printOther);
  switch (node.kind) {
    case 'sequence':
      return node.parts.map(printChild).join('');
    case 'alternation':
      return `(?:${node.parts.map(printChild).join('|')})`;
    case 'capture':
      return `(${printChild(node.body)})`;
    default:
      return printOther(node);
  }
}
