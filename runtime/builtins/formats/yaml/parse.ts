import type { AliasEvent, DocumentEvent, Event, MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml';
import { isMap } from '../../../values/map.ts';
import type { Value } from '../../../values/value.ts';
import { DEPTH_LIMIT } from '../../codecs/json/validator.ts';
import { formatLiteral } from '../encoding.ts';
import loadJsYaml from '../load-js-yaml.ts';
import { attachNotation, type Spelling } from '../notation.ts';
import type { Source } from '../source.ts';
import { MappingBuilder } from './mapping.ts';
import { NON_STRING_SCALAR, resolvePlainScalar, resolveScalar, SCALAR_TYPES, TAG_PREFIX } from './scalars.ts';

/** The size of a node is this, plus the length of its text or the sizes of its members. */
const NODE_SIZE = 16;
/** With aliases expanded, the size of the input may be `BASE_SIZE_LIMIT + SIZE_PER_CHARACTER * its length`. */
const BASE_SIZE_LIMIT = 32_000_000;
const SIZE_PER_CHARACTER = 64;

export interface ComposedNode {
  readonly value: Value;
  readonly offset: number;
  /** The number of nested collections, including this node. */
  readonly height: number;
  /** The content of a scalar. */
  readonly text?: string;
  /** It is a scalar with neither quotes nor a tag. */
  readonly isPlain?: boolean;
}

/** Returns the root of each document that is not empty. An alias shares the value of its anchor. */
export function parseYaml(source: Source): ComposedNode[] {
  return new Composer(source, parseEvents(source)).composeDocuments();
}

function parseEvents(source: Source): Event[] {
  const yaml = loadJsYaml();
  try {
    // The parser also counts scalars and candidate keys, so `Composer` enforces the exact limit.
    return yaml.parseEvents(source.text, { maxDepth: 2 * DEPTH_LIMIT });
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    if (error.reason.includes('maxDepth')) throw source.createDepthFailure(offset);
    // After `: ` or in double quotes, a reason quotes the source.
    throw source.createFailure(error.reason.replace(/: .*| ".*"/s, ''), offset);
  }
}

/** Converts the parser's events to values. */
class Composer {
  private readonly yaml = loadJsYaml();
  private eventIndex = 0;
  private directives: DocumentEvent['directives'] = [];
  /** An anchor is undefined while its node is being composed. */
  private readonly anchors = new Map<string, { node: ComposedNode; size: number } | undefined>();
  private expandedSize = 0;
  /** The offset of the last node. An empty scalar has none of its own. */
  private offset = 0;

  constructor(
    private readonly source: Source,
    private readonly events: readonly Event[],
  ) {}

  composeDocuments(): ComposedNode[] {
    const roots: ComposedNode[] = [];
    while (this.eventIndex < this.events.length) {
      this.directives = (this.events[this.eventIndex++] as DocumentEvent).directives;
      this.anchors.clear();
      while (!this.consumeEnd()) {
        const root = this.composeNode(0);
        if (!root.isPlain || root.text !== '') roots.push(root);
      }
    }
    return roots;
  }

  private consumeEnd(): boolean {
    if (this.events[this.eventIndex]!.type !== this.yaml.EVENT_ID.POP) return false;
    this.eventIndex++;
    return true;
  }

  /** `depth` is the number of collections around the node. */
  private composeNode(depth: number): ComposedNode {
    const { EVENT_ID } = this.yaml;
    const event = this.events[this.eventIndex++] as AliasEvent | ScalarEvent | SequenceEvent | MappingEvent;
    const anchor = event.anchorStart < 0 ? '' : this.source.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.resolveAlias(anchor, event.anchorStart - 1, depth);
    if (anchor) this.anchors.set(anchor, undefined);
    const initialSize = this.expandedSize;
    this.expandedSize += NODE_SIZE;
    const node =
      event.type === EVENT_ID.SCALAR ? this.composeScalar(event) : this.composeCollection(event, depth + 1);
    // A member may have redefined the anchor, and the later definition applies.
    if (anchor && !this.anchors.get(anchor))
      this.anchors.set(anchor, { node, size: this.expandedSize - initialSize });
    return node;
  }

  private resolveAlias(name: string, offset: number, depth: number): ComposedNode {
    const { source } = this;
    const anchor = this.anchors.get(name);
    if (!anchor) {
      if (this.anchors.has(name))
        throw source.createFailure('an alias refers to a node that contains it', offset);
      throw source.createFailure('an alias has no anchor', offset, 'quote a String that starts with `*`');
    }
    source.checkDepth(depth + anchor.node.height, offset);
    this.expandedSize += anchor.size;
    if (this.expandedSize > BASE_SIZE_LIMIT + SIZE_PER_CHARACTER * source.text.length)
      throw source.createFailure('aliases expand to too much data', offset);
    return { ...anchor.node, offset };
  }

  private composeScalar(event: ScalarEvent): ComposedNode {
    const { yaml, source } = this;
    const offset = event.valueStart < 0 ? this.offset : (this.offset = event.valueStart);
    const text = yaml.getScalarValue(source.text, event);
    this.expandedSize += text.length;
    if (event.style === yaml.SCALAR_STYLE.DOUBLE_QUOTED) source.checkString(text, offset);
    const type = this.getTagType(event, SCALAR_TYPES);
    const isPlain = event.style === yaml.SCALAR_STYLE.PLAIN && event.tagStart < 0;
    const value = isPlain
      ? resolvePlainScalar(yaml, source, text, offset)
      : resolveScalar(yaml, source, type ?? 'str', text, offset);
    if (value === undefined) throw source.createFailure(`the value is not a valid !!${type}`, offset);
    return { value, offset, height: 0, text, isPlain };
  }

  /** Returns which of `types` the node's tag names, or undefined if it has no specific tag. */
  private getTagType<T extends string>(
    { tagStart, tagEnd }: ScalarEvent | SequenceEvent | MappingEvent,
    types: readonly T[],
  ): T | undefined {
    if (tagEnd - tagStart <= 1) return undefined;
    const tag = this.source.text
      .slice(tagStart, tagEnd)
      .replace(/^!<(.*)>$|^!(?:[\w-]*!)?/, (handle, uri) => {
        const directive = this.directives.find((entry) => entry.kind === 'tag' && entry.handle === handle);
        return uri ?? (directive?.kind === 'tag' ? directive.prefix : handle === '!!' ? TAG_PREFIX : handle);
      });
    const type = types.find((name) => tag === TAG_PREFIX + name);
    if (type) return type;
    // The message omits the tag, which may be an unquoted password.
    const hint = 'a custom tag, such as !Ref, has no ral value; quote a String that starts with `!`';
    throw this.source.createFailure('unsupported tag', tagStart, hint);
  }

  private composeCollection(event: SequenceEvent | MappingEvent, depth: number): ComposedNode {
    const isSequence = event.type === this.yaml.EVENT_ID.SEQUENCE;
    this.getTagType(event, isSequence ? ['seq'] : ['map']);
    this.source.checkDepth(depth, (this.offset = event.start));
    return isSequence ? this.composeSequence(event.start, depth) : this.composeMapping(event.start, depth);
  }

  private composeSequence(offset: number, depth: number): ComposedNode {
    const items: Value[] = [];
    let spellings: Map<number, Spelling> | undefined;
    let height = 1;
    while (!this.consumeEnd()) {
      const node = this.composeNode(depth);
      const text = getNumberSpelling(node);
      if (text !== undefined) (spellings ??= new Map()).set(items.length, { value: node.value, text });
      items.push(node.value);
      height = Math.max(height, node.height + 1);
    }
    return {
      value: spellings ? attachNotation(items, { format: 'yaml', spellings }) : items,
      offset,
      height,
    };
  }

  private composeMapping(offset: number, depth: number): ComposedNode {
    const { source } = this;
    const builder = new MappingBuilder();
    let height = 1;
    while (!this.consumeEnd()) {
      const { text: key, offset: keyOffset, isPlain = false } = this.composeNode(depth);
      if (key === undefined)
        throw source.createFailure(
          'a key is a list or a map',
          keyOffset,
          'quote a String that starts with `{{`',
        );
      const isMergeKey = isPlain && key === '<<';
      if (isMergeKey ? builder.hasMergeKey : builder.hasOwnKey(key))
        throw source.createDuplicateKeyFailure(key, keyOffset);
      const node = this.composeNode(depth);
      height = Math.max(height, node.height + 1);
      if (isMergeKey) this.mergeNode(builder, node);
      else builder.setEntry(key, node.value, getNumberSpelling(node), isPlain && NON_STRING_SCALAR.test(key));
    }
    return { value: builder.buildMap(), offset, height };
  }

  private mergeNode(builder: MappingBuilder, { value, offset }: ComposedNode): void {
    builder.hasMergeKey = true;
    for (const map of Array.isArray(value) ? (value as Value[]) : [value]) {
      if (!isMap(map)) throw this.source.createFailure('`<<` expects a map or a list of maps', offset);
      builder.mergeEntries(map);
    }
  }
}

/** Returns the text of a number that the encoder may write in another way. */
function getNumberSpelling({ value, text, isPlain }: ComposedNode): string | undefined {
  if (!isPlain || typeof value === 'boolean') return undefined;
  const literal = formatLiteral(value);
  return literal === undefined || (literal === text && !literal.includes('e')) ? undefined : text;
}
