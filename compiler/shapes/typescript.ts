import { SHAPES, type ShapeRule, type TypeConstructor } from './table.ts';

type AcceptedConstructor = Extract<ShapeRule, { hint: undefined }>['types'][number];

/**
 * The TypeScript types of the JavaScript values that become each accepted constructor. There is no default
 * case, so this does not compile if the table accepts a constructor that is missing here, or rejects one that is
 * present.
 */
const TYPESCRIPT_TYPES: Readonly<Record<AcceptedConstructor, readonly string[]>> = {
  Bool: ['boolean'],
  Int: ['number', 'bigint'],
  Float: ['number'],
  String: ['string'],
  Variant: ['{ readonly tag: string; readonly payload?: unknown }'],
};

/** Returns the TypeScript type of a command's argument, limited to the constructors that satisfy `isIncluded`. */
export function printArgumentType(
  isIncluded: (constructor: TypeConstructor) => boolean = () => true,
): string {
  const members = SHAPES.flatMap((shape) => (shape.hint === undefined ? shape.types : []))
    .filter(isIncluded)
    .flatMap((constructor) => TYPESCRIPT_TYPES[constructor]);
  return [...new Set(members)].join(' | ');
}
