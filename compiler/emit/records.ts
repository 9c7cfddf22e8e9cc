/**
 * Records are read and copied by inline code, guarded by a plain-object test, so that each site has its own
 * inline cache in V8. The runtime handles every other value, and every error.
 */
import type * as es from 'estree';
import type * as ir from '../lower/ir.ts';
import * as b from './builders.ts';
import { emitValue, emitValues } from './expressions.ts';
import type { Frame } from './frame.ts';

export function emitRecord(frame: Frame, { fields }: ir.RecordLiteral): es.Expression {
  return b.object(createProperties(fields, emitValues(frame, [...fields.values()])));
}

export function emitField(frame: Frame, { target, key, site }: ir.Field): es.Expression {
  const record = frame.bindTemporary(emitValue(frame, target), 'record');
  const slowPath = frame.callRuntime('indexValue', [record, b.literal(key)], site);
  if (key in Object.prototype) return slowPath;
  const isPresent = b.binary('!==', b.member(record, key), b.id('undefined'));
  return b.conditional(
    b.logical('&&', createPlainObjectTest(record), isPresent),
    b.member(record, key),
    slowPath,
  );
}

export function emitUpdate(frame: Frame, { target, fields, site }: ir.RecordUpdate): es.Expression {
  const nameHints = ['record', ...fields.keys()];
  const [record, ...values] = [target, ...fields.values()].map((operand, index) =>
    frame.bindTemporary(emitValue(frame, operand), `new-${nameHints[index]}`),
  ) as [es.Expression, ...es.Expression[]];
  const changes = createProperties(fields, values);
  const slowPath = frame.callRuntime('setFields', [record, b.object(changes)], site);
  return b.conditional(createPlainObjectTest(record), b.object([b.spread(record), ...changes]), slowPath);
}

function createProperties(fields: ir.Fields, values: readonly es.Expression[]): es.Property[] {
  return [...fields.keys()].map((key, index) => b.property(key, values[index]!));
}

/** With `?.` or `??`, V8 would merge branches before it tests the result, and lose the record's shape. */
function createPlainObjectTest(value: es.Expression): es.Expression {
  const isObject = b.binary('===', b.member(value, 'constructor'), b.id('Object'));
  return b.logical('&&', b.binary('!==', value, b.literal(null)), isObject);
}
