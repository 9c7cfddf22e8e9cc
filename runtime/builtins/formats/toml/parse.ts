import type { AST } from 'toml-eslint-parser';
import { createOrderedMap } from '../../../values/map.ts';
import type { Value } from '../../../values/value.ts';
import loadTomlEslintParser from '../load-toml-eslint-parser.ts';
import { attachNotation, type Spelling } from '../notation.ts';
import type { Source } from '../source.ts';

/** The parser overflows the stack on a much longer token, as it does on deep nesting. */
const MAX_TOKEN_LENGTH = 100_000;
/**
 * A bracket, a comment, a string or a number. A string may be unclosed, so that no match backtracks. Each
 * escape uses the regex engine's stack, so a match ends after `MAX_TOKEN_LENGTH` of them.
 */
const TOKEN =
  /[[\]{}]|#[^\n]*|"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*){0,100000}"{0,5}|'{3}[^]*?(?:'{3,5}|$)|"[^"\\\n]*(?:\\.[^"\\\n]*){0,100000}"?|'[^'\n]*'?|\d[\w.+-]*/g;

/** A table or a non-empty array, which later lines may extend. An array's keys are its indexes. */
class Container {
  readonly members = new Map<string | number, Container | AST.TOMLContentNode>();

  constructor(
    public isInline: boolean,
    readonly depth: number,
  ) {}
}

/** Decodes from a syntax tree, since plain objects lose key order, and `Date` and doubles lose digits. */
export function parseToml(source: Source): Value {
  checkLimits(source);
  const root = new Container(false, 1);
  for (const node of parseTree(source).body[0].body) {
    if (node.type === 'TOMLKeyValue') addEntries(source, root, [node]);
    else addEntries(source, findContainer(source, root, node.resolvedKey, node), node.body);
  }
  return convertContainer(source, root);
}

function checkLimits(source: Source): void {
  let depth = 0;
  for (const { 0: token, index } of source.text.matchAll(TOKEN)) {
    if (token === '[' || token === '{') source.checkDepth(++depth, index);
    else if (token === ']' || token === '}') depth--;
    else if (token.length > MAX_TOKEN_LENGTH && token[0] !== '#')
      throw source.createFailure(`a key or value has more than ${MAX_TOKEN_LENGTH} characters`, index);
  }
}

function parseTree(source: Source): AST.TOMLProgram {
  const { parseTOML, ParseError } = loadTomlEslintParser();
  try {
    return parseTOML(source.text, { tomlVersion: '1.1' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw source.createFailure(
      error.message.replace(/^./, (first) => first.toLowerCase()),
      error.index,
    );
  }
}

/** Follows `path` from `container`, and creates what is missing. The parser has rejected redefinitions. */
function findContainer(
  source: Source,
  container: Container,
  path: readonly (string | number)[],
  node: AST.TOMLTable | AST.TOMLKeyValue,
): Container {
  source.checkDepth(container.depth + path.length, node.range[0]);
  for (const key of path) {
    let member = container.members.get(key) as Container | undefined;
    if (!member) container.members.set(key, (member = new Container(true, container.depth + 1)));
    if (node.type === 'TOMLTable') member.isInline = false;
    container = member;
  }
  return container;
}

function addEntries(source: Source, table: Container, entries: readonly AST.TOMLKeyValue[]): Container {
  for (const entry of entries) {
    const path = entry.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
    const key = path.pop()!;
    findContainer(source, table, path, entry).members.set(key, entry.value);
  }
  return table;
}

function convertContainer(source: Source, { members, depth, isInline }: Container): Value {
  const keys = [...members.keys()];
  const values: Value[] = [];
  let spellings: Map<string | number, Spelling> | undefined;
  for (const [key, member] of members) {
    const value =
      member instanceof Container ? convertContainer(source, member) : convertNode(source, member, depth + 1);
    values.push(value);
    if (member instanceof Container || member.type !== 'TOMLValue' || member.kind === 'string') continue;
    const text = source.text.slice(...member.range);
    if (typeof value === 'string' || /^0[box]|_/.test(text))
      (spellings ??= new Map()).set(key, { value, text });
  }
  const collection =
    typeof keys[0] === 'number' ? values : createOrderedMap(keys as string[], (_, index) => values[index]!);
  return spellings || isInline
    ? attachNotation(collection, { format: 'toml', spellings, isInline })
    : collection;
}

/** `depth` is that of `node`, if it is a collection. */
function convertNode(source: Source, node: AST.TOMLContentNode, depth: number): Value {
  const [offset] = node.range;
  if (node.type === 'TOMLValue') {
    if (node.kind === 'string' || node.kind === 'boolean') return node.value;
    const text = source.text.slice(...node.range);
    if (node.kind === 'integer') return source.parseInt(text.replaceAll('_', ''), offset);
    return node.kind === 'float' ? source.parseFloat(text.replaceAll('_', ''), offset) : text;
  }
  source.checkDepth(depth, offset);
  if (node.type === 'TOMLInlineTable')
    return convertContainer(source, addEntries(source, new Container(true, depth), node.body));
  if (node.elements.length === 0) return [];
  const array = new Container(false, depth);
  node.elements.forEach((element, index) => array.members.set(index, element));
  return convertContainer(source, array);
}
