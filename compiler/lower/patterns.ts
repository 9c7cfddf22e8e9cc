import type * as core from '../check/core.ts';
import { wrapInValidation } from './annotations.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import {
  createLet,
  createIf,
  createConstant,
  createStrictEquality,
  createPureCall,
  bindTemporary,
  createVariable,
} from './nodes.ts';
import { lowerValue } from './values.ts';

/** Appends the statements that destructure `value` and bind the names of `pattern`. */
export function bindPattern(
  lowering: Lowering,
  pattern: core.Pattern,
  value: ir.Expression,
  cx: ir.Context,
  statements: ir.Statement[],
): void {
  const bindSubpattern = (part: core.Pattern, from: ir.Expression): void =>
    bindPattern(lowering, part, from, cx, statements);
  switch (pattern.kind) {
    case 'wildcard':
      statements.push(value);
      return;
    case 'name':
      statements.push(createLet(lowering.getVariable(pattern.binder), value));
      return;
    case 'list': {
      const { items, rest, span } = pattern;
      const count = createConstant(BigInt(items.length));
      const list = bindTemporary(
        createPureCall('matchList', [value, count, createConstant(rest !== undefined)], span),
        'list',
        statements,
      );
      items.forEach((item, index) => {
        if (item.kind !== 'wildcard')
          bindSubpattern(item, createPureCall('getListItem', [list, createConstant(BigInt(index))]));
      });
      if (rest?.kind === 'name') bindSubpattern(rest, createPureCall('sliceListFrom', [list, count]));
      return;
    }
    case 'map': {
      const target = bindTemporary(value, 'record', statements);
      for (const { key, pattern: part, fallback } of pattern.fields) {
        if (!fallback) {
          bindSubpattern(part, { kind: 'field', target, key, site: part.span });
          continue;
        }
        const found = bindTemporary(
          createPureCall('getPatternField', [target, createConstant(key)], pattern.span),
          'found',
          statements,
        );
        bindSubpattern(
          part,
          createIf(createStrictEquality(found, undefined), lowerValue(lowering, fallback, cx), found),
        );
      }
    }
  }
}

/** Returns the variable that receives the value of `pattern`, and appends its destructuring to `statements`. */
export function lowerParameterPattern(
  lowering: Lowering,
  pattern: core.Pattern,
  cx: ir.Context,
  statements: ir.Statement[],
): ir.Variable {
  if (!lowering.annotations.validations.has(pattern)) {
    if (pattern.kind === 'name') return lowering.getVariable(pattern.binder);
    if (pattern.kind === 'wildcard') return createVariable('_');
  }
  const parameter = createVariable('argument');
  bindPattern(lowering, pattern, wrapInValidation(lowering, pattern, parameter, cx), cx, statements);
  return parameter;
}
