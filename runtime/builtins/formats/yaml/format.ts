import type { Node, ScalarLayout, ScalarNode } from 'js-yaml';
import type { Site } from '../../../base/site.ts';
import { isList, listToArray } from '../../../values/list.ts';
import { getEncodingKeys, isMap, lookupKey } from '../../../values/map.ts';
import type { Value } from '../../../values/value.ts';
import {
  checkDepth,
  createUnencodableFailure,
  formatLiteral,
  replaceVariant,
  type Path,
} from '../encoding.ts';
import loadJsYaml from '../load-js-yaml.ts';
import { findSpelling, getNotation, type Notation } from '../notation.ts';
import { NON_STRING_SCALAR, TAG_PREFIX } from './scalars.ts';

/** The tag of a scalar that is written as it is, without quotes. It is never printed. */
const VERBATIM_TAG = '?';

export function formatYaml(root: Value, at: Site): string {
  const { COLLECTION_STYLE, DEFAULT_SCALAR_STYLE_RULES, DUMP_SCHEMA, SCALAR_STYLE, present } = loadJsYaml();
  const stringTag = `${TAG_PREFIX}str`;
  const listTag = `${TAG_PREFIX}seq`;
  const mapTag = `${TAG_PREFIX}map`;
  const path: Path = [];

  const createScalar = (value: string, tag: string, tagged = false): ScalarNode => ({
    kind: 'scalar',
    tag,
    tagged,
    style: SCALAR_STYLE.PLAIN,
    value,
  });

  const createMember = (notation: Notation, key: string | number, value: Value): Node => {
    const spelling = findSpelling(notation, key, value);
    if (spelling !== undefined) return createScalar(spelling, VERBATIM_TAG);
    path.push(key);
    const node = createNode(replaceVariant(value));
    path.pop();
    return node;
  };

  const createNode = (value: Value): Node => {
    if (typeof value === 'string') return createScalar(value, stringTag);
    if (value instanceof Uint8Array)
      return createScalar(Buffer.from(value).toString('base64'), '!!binary', true);
    const literal = value === null ? 'null' : formatLiteral(value);
    if (literal !== undefined) return createScalar(normalizeExponent(literal), VERBATIM_TAG);
    if (!isList(value) && !isMap(value)) throw createUnencodableFailure(value, path, at);
    checkDepth(path, at);
    const notation = getNotation(value, 'yaml');
    const style = COLLECTION_STYLE.BLOCK;
    if (isList(value)) {
      const items = listToArray(value).map((item, index) => createMember(notation, index, item));
      return { kind: 'sequence', tag: listTag, tagged: false, style, items };
    }
    const items = getEncodingKeys(value).map((key) => ({
      key: createScalar(key, notation.plainKeys?.has(key) ? VERBATIM_TAG : stringTag),
      value: createMember(notation, key, lookupKey(value, key) as Value),
    }));
    return { kind: 'mapping', tag: mapTag, tagged: false, style, items };
  };

  const applyQuoting = (layout: ScalarLayout): void => {
    if (layout.node.tag === VERBATIM_TAG) layout.style = SCALAR_STYLE.PLAIN;
    else if (layout.style === SCALAR_STYLE.PLAIN && NON_STRING_SCALAR.test(layout.node.value))
      layout.style = SCALAR_STYLE.SINGLE_QUOTED;
  };

  return present([{ contents: createNode(replaceVariant(root)), directives: [] }], {
    schema: DUMP_SCHEMA,
    lineWidth: -1,
    maxDepth: Infinity,
    maxOutputLength: Infinity,
    scalarStyleRules: [...Object.values(DEFAULT_SCALAR_STYLE_RULES), applyQuoting],
  });
}

/** YAML 1.1 reads an exponent only after a point, and with a sign. */
function normalizeExponent(literal: string): string {
  const parts = /^(-?\d+)(\.\d+)?e([-+])?(\d+)$/i.exec(literal);
  return parts ? `${parts[1]}${parts[2] ?? '.0'}e${parts[3] ?? '+'}${parts[4]}` : literal;
}
