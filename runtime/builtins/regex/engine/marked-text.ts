import type { Engine, Match } from './engine.ts';
import { PatternError } from './regex.ts';
import { getChildren, type Assertion, type Node } from './tree.ts';

/**
 * A marker is a lone low surrogate, which valid text never contains. Its low ten bits record the true
 * assertions.
 */
const FIRST_MARKER = 0xdc00;
const MARKER_BITS = 10;

/**
 * Emulates the assertions that RE2 lacks, such as a Unicode `\b`. Markers are inserted at every character
 * boundary of the input, and encode which assertions are true there. An assertion then consumes a marker that
 * has its bit set, and a character class first skips any remaining markers.
 */
export class MarkedText {
  readonly skipMarkersSource = '[\\x{dc00}-\\x{dfff}]*';
  /** Keyed by source. An assertion's index in this map is its bit in a marker. */
  private readonly assertions = new Map<string, RegExp>();
  private readonly markersPerBoundary: number;

  constructor(root: Node) {
    this.markersPerBoundary = getMaxAdjacentAssertions(root);
  }

  printMarkerClass({ source }: Assertion): string {
    this.assertions.set(source, new RegExp(source, 'uy'));
    const bit = [...this.assertions.keys()].indexOf(source);
    if (bit >= MARKER_BITS)
      throw new PatternError(`it has more than ${MARKER_BITS} kinds of anchor and boundary`);
    let ranges = '';
    for (let low = FIRST_MARKER + (1 << bit); low < FIRST_MARKER + (1 << MARKER_BITS); low += 2 << bit) {
      ranges += `\\x{${low.toString(16)}}-\\x{${(low + (1 << bit) - 1).toString(16)}}`;
    }
    return `[${ranges}]`;
  }

  /** Adapts `engine`, which runs the pattern with markers, to input without markers. */
  wrapEngine(engine: Engine, groupCount: number): Engine {
    return (text) => {
      const { markedText, markedOffsets, originalOffsets } = this.insertMarkers(text);
      const search = engine(markedText);
      return (from) => {
        const markedMatch = search(markedOffsets[from]!);
        if (!markedMatch) return null;
        const match: Match & Record<number, string | undefined> = {
          ...markedMatch,
          index: originalOffsets[markedMatch.index]!,
        };
        for (let group = 0; group < groupCount; group++)
          match[group] = markedMatch[group]?.replace(/\p{Cs}/gu, '');
        return match;
      };
    };
  }

  /** `markedOffsets` maps an offset in `text` to one in `markedText`, and `originalOffsets` is its inverse. */
  private insertMarkers(text: string): {
    markedText: string;
    markedOffsets: Uint32Array;
    originalOffsets: Uint32Array;
  } {
    const tests = [...this.assertions.values()];
    const markedOffsets = new Uint32Array(text.length + 1);
    const originalOffsets = new Uint32Array((text.length + 1) * (this.markersPerBoundary + 1));
    let length = 0;
    const markedText = text.replace(/[^]|$/gu, (character, offset: number) => {
      const marker = tests.reduce((bits, test, bit) => {
        test.lastIndex = offset;
        return test.test(text) ? bits | (1 << bit) : bits;
      }, FIRST_MARKER);
      markedOffsets[offset] = length;
      originalOffsets.fill(offset, length, length + this.markersPerBoundary + 1);
      length += this.markersPerBoundary + character.length;
      return String.fromCharCode(marker).repeat(this.markersPerBoundary) + character;
    });
    return { markedText, markedOffsets, originalOffsets };
  }
}

function getMaxAdjacentAssertions(node: Node): number {
  if (node.kind === 'assertion') return 1;
  const childTotal = getChildren(node).reduce((total, child) => total + getMaxAdjacentAssertions(child), 0);
  // In a loop, the assertions at the end of one iteration are adjacent to those at the start of the next.
  return node.kind === 'repeat' && node.max > 1 ? childTotal * (node.min + 2) : childTotal;
}
