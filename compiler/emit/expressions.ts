import type * as es from 'estree';
import { isArithmetic } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import * as b from './builders.ts';
import { emitCall, emitPrimitive } from './calls.ts';
import type { Frame } from './frame.ts';
import { emitCallable, emitClosure } from './functions.ts';
import { emitBoxedFloat, emitArithmetic, emitComparison, emitDouble, isUnboxed } from './numbers.ts';
import { emitField, emitRecord, emitUpdate } from './records.ts';
import { emitControl } from './statements.ts';

/** Returns the expression for `node`. Any statements that must precede it are appended to `frame.out`. */
export function emitValue(frame: Frame, node: ir.Expression): es.Expression {
  if (isUnboxed(frame, node)) return emitBoxedFloat(frame, emitDouble(frame, node));
  switch (node.kind) {
    case 'variable':
      return node.definition
        ? emitCallable(frame, node.definition, frame.getIdentifier(node))
        : frame.getIdentifier(node);
    case 'constant':
      return emitConstant(node);
    case 'location':
      return 'text' in node.source
        ? frame.prelude.referenceFile(node.source)
        : frame.prelude.referenceSite(node.source);
    case 'import':
      return createImportIdentifier(node.index);
    case 'template':
      return emitTemplate(frame, node);
    case 'array': {
      const items = emitValues(frame, node.items);
      return b.array(
        items.map((item, index) => (node.spliced?.has(node.items[index]!) ? b.spread(item) : item)),
      );
    }
    case 'record':
      return emitRecord(frame, node);
    case 'update':
      return emitUpdate(frame, node);
    case 'variant':
      return emitVariant(frame, node);
    case 'field':
      return emitField(frame, node);
    case 'property':
      return b.member(emitValue(frame, node.target), node.name);
    case 'operation':
      return isArithmetic(node.operator)
        ? emitArithmetic(frame, node, node.operator)
        : emitComparison(frame, node, node.operator);
    case 'strict-equality': {
      const left = emitValue(frame, node.left);
      const isNegation = node.right.value === false && frame.analysis.getKind(node.left) === 'Bool';
      return isNegation ? b.unary('!', left) : b.binary('===', left, emitConstant(node.right));
    }
    case 'closure':
      return emitClosure(frame, node.fn, 'dynamic');
    case 'call':
      return emitCall(frame, node, false);
    case 'primitive':
      return emitPrimitive(frame, node, false);
    case 'if':
    case 'match':
    case 'try':
    case 'shell-scope':
    case 'block':
      return emitControl(frame, node, emitValue);
  }
}

export function createImportIdentifier(index: number): es.Identifier {
  return b.id(`$import${index}`);
}

export function emitValues(frame: Frame, nodes: readonly ir.Expression[]): es.Expression[] {
  return frame.emitInOrder(nodes.map((node) => () => emitValue(frame, node)));
}

export function emitConstant({ value }: ir.Constant): es.Expression {
  return b.literal(typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value);
}

/** A variant whose payload is absent or a literal is allocated once. */
function emitVariant(frame: Frame, { tag, payload }: ir.VariantLiteral): es.Expression {
  const operands = [b.literal(tag), ...(payload ? [emitValue(frame, payload)] : [])];
  return operands.every((operand): operand is es.Literal => operand.type === 'Literal')
    ? frame.prelude.referenceVariant(operands)
    : b.newExpression(frame.prelude.referenceRuntime('Variant'), operands);
}

function emitTemplate(frame: Frame, template: ir.Template): es.Expression {
  const pieces = flattenTemplate(frame, template);
  const values = emitValues(frame, pieces);
  const parts = values.map((value) => (value.type === 'Literal' ? String(value.value) : value));
  const isString = (piece: ir.Expression): boolean => frame.analysis.getKind(piece) === 'String';
  const mayGrow =
    frame.analysis.growingTemplates.has(template) &&
    pieces.length > 1 &&
    pieces.some((piece) => piece.kind !== 'constant' && isString(piece));
  if (!mayGrow) return b.template(parts);
  const strings = values.map((value, index) =>
    isString(pieces[index]!) ? value : b.template([parts[index]!]),
  );
  return frame.callRuntime('concatenate', [b.array(strings)], template.site);
}

/** Flattens `part`, and omits the conversion of a String, Int or Bool, which JavaScript formats as ral does. */
function flattenTemplate(frame: Frame, part: ir.Expression): ir.Expression[] {
  if (part.kind === 'template') return part.parts.flatMap((inner) => flattenTemplate(frame, inner));
  if (part.kind !== 'primitive' || part.intrinsic !== 'format') return [part];
  const kind = frame.analysis.getKind(part.args[0]!);
  return kind === undefined || kind === 'Float' ? [part] : flattenTemplate(frame, part.args[0]!);
}
