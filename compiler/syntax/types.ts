/** The parser of type notation. `docs/types.md` describes the notation. */
import { parseAtom, readTag } from './atoms.ts';
import { rejectAdjacentTokens } from './adjacent-tokens.ts';
import { getSourceText, type Span } from './diagnostic.ts';
import { extractDocComment, peekTrailingDocComment } from './doc-comments.ts';
import type { Scanner } from './scanner.ts';
import { parseDoubleQuoted, parseRawString } from './strings.ts';
import * as Types from './type-ast.ts';
import { failExpectingType } from './type-errors.ts';
import { failExpecting } from './unexpected-tokens.ts';

/** Unlike the name of a binding, it contains no hyphen, so that `a->b` is an arrow. */
const TYPE_NAME = /[A-Za-z_]\w*/y;
const VARIABLE_NAME = /^(?:[a-z]\d*|_)$/;
const QUOTE = /#*'|"/y;
const FIELD_START = /[\w-]+:/y;

type Sort = 'type' | 'row' | 'route';

/** Parses a value type, and the trivia before it. */
export function parseAnnotation(scanner: Scanner): Types.Annotation {
  return { type: new TypeParser(scanner).parseType() };
}

/** Each method skips the trivia before its form, newlines included, and stops just after the form. */
class TypeParser {
  private readonly variables = new Map<string, { readonly sort: Sort; readonly span: Span }>();

  constructor(private readonly scanner: Scanner) {}

  parseType(): Types.TypeNode {
    const { scanner } = this;
    const start = this.skipTrivia();
    switch (scanner.peek()) {
      case '(':
        return this.parseGroup(start);
      case '{':
        return this.parseThunk(start);
      case '[':
        return this.parseListOrRecord(start);
      case '<':
        return this.parseVariant(start);
    }
    const name = scanner.match(TYPE_NAME)?.[0] ?? '';
    if (VARIABLE_NAME.test(name)) return this.parseVariable('type');
    if (isMember(Types.TYPE_NAMES, name)) {
      scanner.offset += name.length;
      return { kind: 'named', span: scanner.createSpan(start), name };
    }
    if (isMember(Types.TYPE_CONSTRUCTORS, name)) {
      scanner.enterNesting(name);
      const element = this.parseType();
      scanner.leaveNesting();
      return { kind: 'applied', span: scanner.createSpan(start), name, element };
    }
    return scanner.match(QUOTE) ? this.parseUnion(start) : failExpectingType(scanner, name);
  }

  private parseVariable(sort: Sort): Types.TypeVariable {
    const { scanner } = this;
    const name = scanner.match(TYPE_NAME)?.[0] ?? '';
    if (!VARIABLE_NAME.test(name))
      failExpecting(scanner, `a ${sort} variable`, 'a variable is one lower-case letter, or `_`');
    const span = scanner.getLookaheadSpan(name.length);
    const first = this.variables.get(name);
    if (first && first.sort !== sort) {
      scanner.fail(span, {
        message: `\`${name}\` is both a ${first.sort} variable and a ${sort} variable`,
        related: [{ span: first.span, text: `a ${first.sort} variable here` }],
        hint: 'choose another letter',
      });
    }
    if (!first && name !== Types.WILDCARD) this.variables.set(name, { sort, span });
    scanner.offset = span.end;
    return { kind: 'variable', span, name };
  }

  private parseGroup(start: number): Types.GroupedType | Types.RecursiveType {
    const { scanner } = this;
    scanner.enterNesting('(');
    const body = this.parseType();
    this.skipTrivia();
    let variable: Types.TypeVariable | undefined;
    if (scanner.acceptWord('as')) {
      this.skipTrivia();
      variable = this.parseVariable('type');
      if (Types.unwrapType(body).kind === 'variable')
        scanner.fail(body.span, { message: 'a recursive type cannot be only a variable' });
    }
    const span = this.closeNesting(start, ')', '`)`');
    return variable ? { kind: 'recursive', span, body, variable } : { kind: 'group', span, body };
  }

  private parseThunk(start: number): Types.ThunkType {
    const { scanner } = this;
    const outerChainLength = scanner.beginChain();
    scanner.enterNesting('{', false);
    this.skipTrivia();
    if (scanner.match(FIELD_START))
      scanner.fail(scanner.createSpan(start), {
        message: 'braces enclose the type of a block or function, which has no fields',
        hint: 'the type of a record is in brackets: `[name: String]`',
      });
    const parameters: Types.TypeNode[] = [];
    let result = this.parseResult();
    for (; result.kind !== 'bytes' && this.accept('->'); result = this.parseResult()) parameters.push(result);
    const route = result.kind !== 'bytes' && this.accept('@') ? this.parseVariable('route') : undefined;
    const span = this.closeNesting(start, '}', route || result.kind === 'bytes' ? '`}`' : '`->` or `}`');
    scanner.endChain(outerChainLength, parameters.length, start, 'parameters');
    return { kind: 'thunk', span, parameters, result, route };
  }

  private parseResult(): Types.ThunkType['result'] {
    const { scanner } = this;
    const start = this.skipTrivia();
    if (scanner.match(TYPE_NAME)?.[0] !== 'bytes') return this.parseType();
    scanner.accept('bytes');
    return { kind: 'bytes', span: scanner.createSpan(start) };
  }

  private parseUnion(start: number): Types.LiteralUnion {
    const { scanner } = this;
    const members = new Map<string, Span>();
    do this.addUnique(members, ...this.parseString(), 'member');
    while (this.acceptUnionBar());
    return {
      kind: 'union',
      span: scanner.createSpan(start),
      members: [...members].map(([value, span]) => ({ span, value })),
    };
  }

  /** Consumes a `|` that a string follows. Any other `|` separates the cases of a variant. */
  private acceptUnionBar(): boolean {
    const end = this.scanner.offset;
    if (!this.accept('|')) return false;
    this.skipTrivia();
    if (this.scanner.match(QUOTE)) return true;
    this.scanner.offset = end;
    return false;
  }

  private parseString(): [value: string, span: Span] {
    const { scanner } = this;
    const string = scanner.peek() === '"' ? parseDoubleQuoted(scanner) : parseRawString(scanner);
    if (string.kind === 'literal') return [String(string.value), string.span];
    return scanner.fail(string.span, {
      message: 'a string in a type cannot interpolate',
      hint: 'write it in single quotes',
    });
  }

  private parseListOrRecord(start: number): Types.AppliedType | Types.RecordType {
    const { scanner } = this;
    scanner.enterNesting('[', true);
    if (!this.atRecordEntry()) {
      const element = this.parseType();
      return { kind: 'applied', span: this.closeNesting(start, ']', '`]`'), name: 'List', element };
    }
    const fields: Types.TypeField[] = [];
    const keys = new Map<string, Span>();
    let rest: Types.TypeVariable | undefined;
    const isEmpty = this.accept(':');
    while (!isEmpty && !rest) {
      if (this.accept('...')) rest = this.parseVariable('row');
      else fields.push(this.parseField(keys));
      if (!this.accept(',') || this.peek() === ']') break;
    }
    const span = this.closeNesting(start, ']', isEmpty || rest ? '`]`' : '`,` or `]`');
    return { kind: 'record', span, fields, rest };
  }

  /** Looks ahead for `...`, or for a colon after an optional key. */
  private atRecordEntry(): boolean {
    const { scanner } = this;
    const end = scanner.offset;
    this.skipTrivia();
    const isRest = scanner.at('...');
    this.readKey();
    const found = isRest || this.peek() === ':';
    scanner.offset = end;
    return found;
  }

  private readKey(): string | undefined {
    const { scanner } = this;
    if (scanner.peek() === '`') return `\`${readTag(scanner, 'a tag')}`;
    return scanner.readName() || (scanner.match(QUOTE) ? this.parseString()[0] : undefined);
  }

  private parseField(keys: Map<string, Span>): Types.TypeField {
    const { scanner } = this;
    const triviaStart = scanner.offset;
    const start = this.skipTrivia();
    const key = this.readKey() ?? failExpecting(scanner, 'the name of a field');
    const keySpan = scanner.createSpan(start);
    this.addUnique(keys, key, keySpan, 'field');
    if (!this.accept(':')) {
      this.skipTrivia();
      failExpecting(scanner, '`:` after the name of the field', 'write a field as `name: String`');
    }
    const type = this.parseType();
    const hasDefault = this.accept('=');
    if (hasDefault) this.skipTrivia();
    const fallback = hasDefault
      ? rejectAdjacentTokens(scanner, parseAtom(scanner, 'a default after `=`'))
      : undefined;
    const doc = extractDocComment(scanner, triviaStart, start) ?? peekTrailingDocComment(scanner);
    return { kind: 'field', span: scanner.createSpan(start), key, keySpan, type, fallback, doc };
  }

  private parseVariant(start: number): Types.VariantType {
    const { scanner } = this;
    scanner.enterNesting('<');
    const cases: Types.TypeCase[] = [];
    const tags = new Map<string, Span>();
    let rest: Types.TypeVariable | undefined;
    do {
      if (this.accept('...')) rest = this.parseVariable('row');
      else cases.push(this.parseCase(tags));
    } while (!rest && this.accept('|'));
    return { kind: 'variant', span: this.closeNesting(start, '>', rest ? '`>`' : '`|` or `>`'), cases, rest };
  }

  private parseCase(tags: Map<string, Span>): Types.TypeCase {
    const { scanner } = this;
    const start = this.skipTrivia();
    const tag = readTag(scanner, 'a tag');
    this.addUnique(tags, tag, scanner.createSpan(start), 'tag');
    const payload = '|>'.includes(this.peek()) ? undefined : this.parseType();
    return { kind: 'case', span: scanner.createSpan(start), tag, payload };
  }

  private addUnique(spans: Map<string, Span>, key: string, span: Span, noun: string): void {
    const first = spans.get(key);
    if (first) {
      this.scanner.fail(span, {
        message: `this type has the ${noun} ${getSourceText(span)} twice`,
        related: [{ span: first, text: 'the first one' }],
        hint: 'remove one of them',
      });
    }
    spans.set(key, span);
  }

  /** Consumes `closer`, and returns the span from `start`. */
  private closeNesting(start: number, closer: string, expected: string): Span {
    const { scanner } = this;
    this.skipTrivia();
    if (!scanner.accept(closer)) failExpecting(scanner, expected, getTypeSuffixHint(scanner));
    scanner.leaveNesting();
    return scanner.createSpan(start);
  }

  /** Consumes `token` and the trivia before it, or nothing. */
  private accept(token: string): boolean {
    const end = this.scanner.offset;
    this.skipTrivia();
    if (this.scanner.accept(token)) return true;
    this.scanner.offset = end;
    return false;
  }

  /** Returns the first character after the trivia, and consumes nothing. */
  private peek(): string {
    const end = this.scanner.offset;
    const next = this.scanner.text.charAt(this.skipTrivia());
    this.scanner.offset = end;
    return next;
  }

  /** Skips trivia, and returns the new offset. */
  private skipTrivia(): number {
    this.scanner.skipTriviaAndNewlines();
    return this.scanner.offset;
  }
}

/** Returns a hint if what follows a complete type is another notation's way to continue it. */
export function getTypeSuffixHint(scanner: Scanner): string | undefined {
  if (scanner.at('->')) return 'the type of a function is in braces: `{String -> Int}`';
  if (scanner.at('[')) return 'the type of a list is written `[String]`';
  if (scanner.at('?')) return 'an optional value has the type `Option String`';
  if (scanner.at('|')) return "only quoted strings form a union, as in `'a' | 'b'`; otherwise use a variant";
  return scanner.match(FIELD_START) ? 'fields are separated by commas, even on separate lines' : undefined;
}

function isMember<Name extends string>(names: readonly Name[], name: string): name is Name {
  return (names as readonly string[]).includes(name);
}
