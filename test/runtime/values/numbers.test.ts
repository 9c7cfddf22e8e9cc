import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areEqual, isLessThan } from '../../../runtime/values/compare.ts';
import { add, divide, multiply, remainder, subtract } from '../../../runtime/values/arithmetic.generated.ts';
import { tryModularProduct } from '../../../runtime/values/modular-product.ts';
import { negateNumber } from '../../../runtime/values/numbers.ts';
import { formatValue } from '../../../runtime/values/format.ts';
import { Float } from '../../../runtime/values/value.ts';
import { at, getResultOrMessage, PROPERTY_OPTIONS } from './support.ts';

const MIN = -(2n ** 63n);
const MAX = 2n ** 63n - 1n;
const EXTENDED_RUN_OPTIONS = { ...PROPERTY_OPTIONS, numRuns: 3000 };

const boundaryInteger = fc
  .tuple(
    fc.constantFrom(0n, 2n ** 26n, 2n ** 31n, 2n ** 53n, 2n ** 63n),
    fc.constantFrom(1n, -1n),
    fc.bigInt(-2n, 2n),
  )
  .map(([boundary, sign, offset]) => boundary * sign + offset)
  .filter((n) => n >= MIN && n <= MAX);
const integer = fc.oneof(boundaryInteger, fc.bigInt(MIN, MAX), fc.maxSafeInteger().map(BigInt));
const double = fc.double({ noNaN: true, noDefaultInfinity: true });
const toInt = (n: bigint) => (n > -(2n ** 53n) && n < 2n ** 53n ? Number(n) : n);

const OPERATIONS = [
  { operation: add, model: (a, b) => a + b },
  { operation: subtract, model: (a, b) => a - b },
  { operation: multiply, model: (a, b) => a * b },
  { operation: divide, model: (a, b) => a / b, zeroDivisorMessage: 'division by zero' },
  { operation: remainder, model: (a, b) => a % b, zeroDivisorMessage: 'remainder of a division by zero' },
];

test.for(OPERATIONS)(
  '$operation.name of Ints is exact, or fails',
  ({ operation, model, zeroDivisorMessage }) => {
    const property = fc.property(integer, integer, (a, b) => {
      const actual = getResultOrMessage(() => operation(toInt(a), toInt(b), at));
      if (zeroDivisorMessage && b === 0n) expect(actual).toBe(zeroDivisorMessage);
      else if (model(a, b) < MIN || model(a, b) > MAX || (zeroDivisorMessage && a === MIN && b === -1n)) {
        expect(actual).toMatch(new RegExp(`^${a} . ${b} overflows a 64-bit Int$`));
      } else expect(actual).toBe(toInt(model(a, b)));
    });
    fc.assert(property, {
      ...EXTENDED_RUN_OPTIONS,
      examples: [
        [MIN, -1n],
        [0n, -1n],
        [-7n, 7n],
        [-1n, 2n],
      ],
    });
  },
);

test('tryModularProduct returns the result of the separate operators, or undefined', () => {
  const factor = fc.oneof(
    integer,
    fc.bigInt(-(2n ** 32n), 2n ** 32n),
    fc.bigInt(3_030_000_000n, 3_040_000_000n),
  );
  const property = fc.property(factor, factor, integer, integer, (...operands) => {
    const [a, b, addend, modulus] = operands.map(toInt);
    const actual = tryModularProduct(a, b, addend, modulus);
    if (actual !== undefined)
      expect(actual).toBe(remainder(add(multiply(a, b, at), addend, at), modulus, at));
  });
  fc.assert(property, EXTENDED_RUN_OPTIONS);
  expect(tryModularProduct(2 ** 31, -(2 ** 31), 5, 1000)).toBe(-899);
});

test.for(OPERATIONS.slice(0, 4))(
  '$operation.name with a Float is finite, or fails',
  ({ operation, model, zeroDivisorMessage }) => {
    const property = fc.property(
      fc.oneof(
        double.map((x) => new Float(x)),
        integer.map(toInt),
      ),
      double,
      (a, b) => {
        const expected = model(a instanceof Float ? a.value : Number(a), b);
        const actual = getResultOrMessage(() => operation(a, new Float(b), at));
        if (Number.isFinite(expected)) expect(actual).toStrictEqual(new Float(expected));
        else expect(actual).toMatch(zeroDivisorMessage && b === 0 ? zeroDivisorMessage : 'overflows a Float');
      },
    );
    fc.assert(property, PROPERTY_OPTIONS);
  },
);

test('negation is exact, and only the minimum Int overflows', () => {
  const property = fc.property(integer, (a) => {
    expect(getResultOrMessage(() => negateNumber(toInt(a), at))).toEqual(
      a === MIN ? expect.stringContaining('overflows a 64-bit Int') : toInt(-a),
    );
  });
  fc.assert(property, { ...PROPERTY_OPTIONS, examples: [[MIN], [0n]] });
});

test('Ints compare with all 64 bits', () => {
  const property = fc.property(integer, integer, (a, b) => {
    expect([isLessThan(toInt(a), toInt(b), at), areEqual(toInt(a), toInt(b), at)]).toEqual([a < b, a === b]);
  });
  fc.assert(property, EXTENDED_RUN_OPTIONS);
});

test("a Float's text round-trips, and has no exponent or redundant zero", () => {
  const property = fc.property(double, (x) => {
    const text = formatValue(new Float(x));
    expect(text).toMatch(/^-?(0|[1-9]\d*)(\.\d*[1-9])?$/);
    expect(Number(text)).toBe(x);
  });
  fc.assert(property, EXTENDED_RUN_OPTIONS);
});
