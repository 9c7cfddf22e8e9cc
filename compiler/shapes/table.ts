import { UNIT_HINT } from '../../runtime/values/format.ts';
import type { Kind } from '../../runtime/values/value.ts';

/**
 * The constructors of value types. `check/gate/gate.ts` passes the constructor of every `Type` to
 * `getRuleForType`, so the checker does not compile with a constructor that is missing here.
 */
export type TypeConstructor =
  | 'Unit'
  | 'Bool'
  | 'Int'
  | 'Float'
  | 'String'
  | 'Bytes'
  | 'List'
  | 'Map'
  | 'Record'
  | 'Variant'
  | 'Thunk'
  | 'Handle';

interface Shape {
  readonly name: string;
  readonly types: readonly TypeConstructor[];
  readonly kinds: readonly Kind[];
  /** The hint for a rejected value. It is undefined for the shape that is accepted as an argument. */
  readonly hint: string | undefined;
}

/** Template placeholder for the name of the external command. */
export const COMMAND_PLACEHOLDER = 'CMD';
/** Template placeholder for the argument's type (at compile time) or value kind (at run time). */
export const FOUND_PLACEHOLDER = 'FOUND';
export const REJECTION_MESSAGE = "cannot pass FOUND to external command 'CMD'";

/**
 * Which shapes are valid as one argument of an operating-system process. The checker reads this table, and
 * the guard in `runtime/process/argv.generated.ts` is generated from it, so the two cannot disagree.
 */
export const SHAPES = [
  {
    name: 'word',
    types: ['Bool', 'Int', 'Float', 'String', 'Variant'],
    kinds: ['Bool', 'Int', 'Float', 'String', 'Variant'],
    hint: undefined,
  },
  {
    name: 'unit',
    types: ['Unit'],
    kinds: ['Unit'],
    hint: UNIT_HINT,
  },
  {
    name: 'list',
    types: ['List'],
    kinds: ['List'],
    hint: 'a list cannot be one argument: spread it, as in `CMD ...$xs`',
  },
  {
    name: 'map',
    types: ['Map', 'Record'],
    kinds: ['Map'],
    hint: 'pass one field, as in `CMD $m[name]`, or encode the whole map, as in `CMD !{to-json $m}`',
  },
  {
    name: 'block',
    types: ['Thunk'],
    kinds: ['Block', 'Lambda', 'Native'],
    hint: 'a block is unevaluated code: run it and pass its result, as in `CMD !{!$b}`',
  },
  {
    name: 'handle',
    types: ['Handle'],
    kinds: ['Handle'],
    hint: 'a handle refers to a background task: `let r = await $h`, then pass `$r[value]`',
  },
  {
    name: 'bytes',
    types: ['Bytes'],
    kinds: ['Bytes'],
    hint: 'send bytes on standard input, as in `to-bytes $b | CMD`, or decode them with `bytes-to-string`',
  },
] as const satisfies readonly Shape[];

export type ShapeRule = (typeof SHAPES)[number];

/**
 * Returns the row whose `column` contains `entry`. The type of `entry` admits only listed values, so the two
 * callers do not compile until a new type constructor or value kind has a row.
 */
function findRule<Column extends 'types' | 'kinds'>(
  column: Column,
  entry: ShapeRule[Column][number],
): ShapeRule {
  return SHAPES.find((shape) => (shape[column] as readonly string[]).includes(entry))!;
}

export function getRuleForType(constructor: TypeConstructor): ShapeRule {
  return findRule('types', constructor);
}

export function getRuleForKind(kind: Kind): ShapeRule {
  return findRule('kinds', kind);
}

/** Splits `template` into literal text (even indices) and placeholders (odd indices). */
export function splitTemplate(template: string): string[] {
  return template.split(new RegExp(`(${COMMAND_PLACEHOLDER}|${FOUND_PLACEHOLDER})`));
}

export function formatTemplate(template: string, command: string, found: string): string {
  return splitTemplate(template)
    .map((segment) =>
      segment === COMMAND_PLACEHOLDER ? command : segment === FOUND_PLACEHOLDER ? found : segment,
    )
    .join('');
}
