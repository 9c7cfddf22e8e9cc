/** List and map literals. A spread extends its source, so that growing a collection does not copy it. */
import type * as core from '../check/core.ts';
import { getEntryValues } from '../check/nodes.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import {
  createArray,
  createBlock,
  createConstant,
  createPureCall,
  createRecord,
  bindTemporary,
} from './nodes.ts';
import { hoistOperands, lowerValue } from './values.ts';

export function lowerList(lowering: Lowering, literal: core.ListLiteral, cx: ir.Context): ir.Expression {
  const segments = splitIntoSegments(literal.items);
  const [first, second] = segments;
  if (!first) return createArray([]);
  const lowerSegment = (segment: Segment): ir.Expression =>
    Array.isArray(segment) ? lowerArguments(lowering, segment, cx) : lowerValue(lowering, segment.value, cx);
  const lowerSingleItem = (segment: Segment): ir.Expression | undefined =>
    Array.isArray(segment) && segment.length === 1 ? lowerValue(lowering, segment[0]!, cx) : undefined;
  if (!second)
    return Array.isArray(first)
      ? lowerSegment(first)
      : createPureCall('concatLists', [createArray([]), lowerSegment(first)], first.span);

  // Each step is a statement, so that many spreads do not produce a deeply nested expression.
  const statements: ir.Statement[] = [];
  const head = lowerSingleItem(first);
  let list = head ?? lowerSegment(first);
  for (let index = 1; index < segments.length; index++) {
    const segment = segments[index]!;
    const { span } = Array.isArray(segment) ? (segments[index - 1] as core.Spread) : segment;
    if (index > 1) list = bindTemporary(list, 'list', statements);
    const item = lowerSingleItem(segment);
    const step = item ? 'appendItem' : head && index === 1 ? 'prependItem' : 'concatLists';
    list = createPureCall(step, [list, item ?? lowerSegment(segment)], span);
  }
  return createBlock(statements, list);
}

/** A spread, or a maximal sequence of items without one. */
type Segment = core.Spread | core.Value[];

function splitIntoSegments(items: core.ListLiteral['items']): Segment[] {
  const segments: Segment[] = [];
  for (const item of items) {
    const last = segments.at(-1);
    if (item.kind === 'spread') segments.push(item);
    else if (Array.isArray(last)) last.push(item);
    else segments.push([item]);
  }
  return segments;
}

/** Lowers `args` to a flat array. Each spread is expanded in evaluation order. */
export function lowerArguments(
  lowering: Lowering,
  args: readonly (core.Value | core.Spread)[],
  cx: ir.Context,
): ir.ArrayLiteral {
  const spliced = new Set<ir.Expression>();
  const items = args.map((arg) => {
    if (arg.kind !== 'spread') return lowerValue(lowering, arg, cx);
    const expansion = createPureCall('spreadItems', [lowerValue(lowering, arg.value, cx)], arg.span);
    spliced.add(expansion);
    return expansion;
  });
  return { kind: 'array', items, spliced };
}

/**
 * Precedence: an entry overrides every spread, an earlier spread a later one, and a later entry an earlier
 * one.
 */
export function lowerMap(lowering: Lowering, literal: core.MapLiteral, cx: ir.Context): ir.Expression {
  const entries = literal.entries.filter((entry) => entry.kind === 'entry');
  const spreads = literal.entries.filter((entry) => entry.kind === 'spread');
  const keys = entries.map(({ key }) => key);
  const preservesSourceOrder =
    new Set(keys).size === keys.length && spreads.every((spread) => spread === literal.entries[0]);
  const statements = preservesSourceOrder
    ? []
    : hoistOperands(lowering, literal.entries.flatMap(getEntryValues), cx);

  let map: ir.Expression | undefined;
  const bindMap = (partialMap: ir.Expression): ir.Expression => bindTemporary(partialMap, 'map', statements);
  for (const { value, span } of spreads) {
    const spread = lowerValue(lowering, value, cx);
    map = map ? createPureCall('spreadMaps', [spread, bindMap(map)], span) : spread;
  }
  const site = spreads[0]?.span ?? literal.span;
  let fields: Map<string, ir.Expression> | undefined;
  for (const { key, value, span } of entries) {
    // An object would order an integer-like key first, but a decoded map appends new keys.
    if (typeof key !== 'string' || (spreads.length > 0 && /^\d+$/.test(key))) {
      const operands = [
        map ? bindMap(map) : createRecord([]),
        typeof key === 'string' ? createConstant(key) : lowerValue(lowering, key, cx),
        lowerValue(lowering, value, cx),
      ];
      map = createPureCall('setEntry', operands, span);
      fields = undefined;
      continue;
    }
    if (!fields) {
      fields = new Map();
      map = map ? { kind: 'update', target: map, fields, site } : { kind: 'record', fields };
    }
    fields.set(key, lowerValue(lowering, value, cx));
  }
  return createBlock(statements, map ?? createRecord([]));
}
