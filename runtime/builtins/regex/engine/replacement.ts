import { createBuiltinFailure, type Failure } from '../../../base/failure.ts';
import type { Site } from '../../../base/site.ts';
import type { Match } from './engine.ts';
import type { Translation } from './regex.ts';

/** JavaScript's replacement strings have two digits for a group. */
const NATIVE_GROUP_LIMIT = 99;

type Groups = Translation['groups'];

/** A replacement text, with its references resolved against the groups of one pattern. */
export class Replacement {
  /** The equivalent JavaScript replacement string, if there is one. */
  readonly native: string | undefined;
  /** Literal text, and the numbers of groups. */
  private readonly segments: readonly (string | number)[];

  constructor(
    readonly text: string,
    groups: Groups,
    at: Site,
  ) {
    this.segments = text.split(/(\$\$|\$\w+|\$\{[^}$]*\})/).map((segment, index) => {
      if (index % 2 === 0) return segment;
      if (segment === '$$') return '$';
      const name = segment.replace(/^\$\{?|\}$/g, '');
      const group = findGroup(name, groups);
      if (group === undefined) throw createUnknownGroupFailure(segment, name, groups, at);
      return group;
    });
    this.native =
      groups.length > NATIVE_GROUP_LIMIT ? undefined : this.segments.map(toNativeSegment).join('');
  }

  expand(match: Match): string {
    let text = '';
    for (const segment of this.segments)
      text += typeof segment === 'string' ? segment : (match[segment] ?? '');
    return text;
  }
}

function findGroup(name: string, groups: Groups): number | undefined {
  const index = /^\d+$/.test(name) ? Number(name) : groups.indexOf(name);
  return index >= 0 && index < groups.length ? index : undefined;
}

function createUnknownGroupFailure(reference: string, name: string, groups: Groups, at: Site): Failure {
  const message = `the replacement refers to ${reference}, but the regex has no group '${name}'`;
  return createBuiltinFailure(at, message, { hint: getUnknownGroupHint(reference, groups) });
}

/** An unbraced `reference` takes every following letter, digit and underscore, so a prefix may be the intended group. */
function getUnknownGroupHint(reference: string, groups: Groups): string {
  const names = groups.flatMap((name, index) => (name === null ? [`${index}`] : [`${index}`, name]));
  const prefix = names.filter((name) => reference.startsWith(name, 1)).sort((a, b) => b.length - a.length)[0];
  const literalHint = 'write `$$` for a dollar sign';
  if (prefix === undefined) return `its groups are ${names.join(', ')}; ${literalHint}`;
  const suffix = reference.slice(1 + prefix.length);
  return `write \`\${${prefix}}${suffix}\` for group ${prefix} followed by '${suffix}', or ${literalHint}`;
}

function toNativeSegment(segment: string | number): string {
  if (typeof segment === 'string') return segment.replaceAll('$', '$$$$');
  return segment === 0 ? '$&' : `$${String(segment).padStart(2, '0')}`;
}
