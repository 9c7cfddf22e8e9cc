/** The syntax errors for a missing or unknown type. */
import { createReplacementFix } from './diagnostic.ts';
import type { Scanner } from './scanner.ts';
import { TYPE_CONSTRUCTORS, TYPE_NAMES } from './type-ast.ts';
import { failExpecting } from './unexpected-tokens.ts';

const KNOWN_NAMES: readonly string[] = [...TYPE_NAMES, ...TYPE_CONSTRUCTORS];

/** The names that other languages use, in lower case. */
const FOREIGN_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    integer: 'Int',
    boolean: 'Bool',
    double: 'Float',
    str: 'String',
    text: 'String',
    path: 'String',
    void: 'Unit',
    maybe: 'Option',
    optional: 'Option',
    dict: 'Map',
    any: '_',
    unknown: '_',
  }),
);

const TYPE_USAGE =
  "a type is Unit, Bool, Int, Float, String, Bytes, `[Int]`, `[name: String]`, `Map Int`, `Option Int`, `'a' | 'b'` or `{Int -> Bool}`, and a type variable is one lower-case letter";

/** Fails at the current offset, where `name` is not a type. `name` is '' if no name starts there. */
export function failExpectingType(scanner: Scanner, name: string): never {
  if (name === '') failExpecting(scanner, 'a type', TYPE_USAGE);
  const span = scanner.getLookaheadSpan(name.length);
  if (name === 'bytes') {
    scanner.fail(span, {
      message: '`bytes` can only be the result of a block or function',
      hint: 'captured output is a `String`, binary data is `Bytes`, and a function that writes is `{String -> bytes}`',
    });
  }
  const lowerCaseName = name.toLowerCase();
  const replacement =
    KNOWN_NAMES.find((known) => known.toLowerCase() === lowerCaseName) ?? FOREIGN_NAMES.get(lowerCaseName);
  scanner.fail(span, {
    message: `unknown type \`${name}\``,
    hint: replacement === undefined ? TYPE_USAGE : `write \`${replacement}\``,
    fix: replacement === undefined ? undefined : createReplacementFix(span, replacement),
  });
}
