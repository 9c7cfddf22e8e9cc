/** Compiles a `glob` pattern into a graph of steps, each of which matches one component of a path. */
import { splitSegments, type Segment } from './braces.ts';
import { compileWildcard, hasEscapedCharacter, hasWildcard, WildcardError } from './wildcard.ts';

export type Step =
  | { readonly kind: 'end'; readonly requiresDirectory: boolean }
  | { readonly kind: 'root' | 'globstar'; readonly next: Step }
  | {
      readonly kind: 'wildcard';
      readonly regex: RegExp;
      readonly exactName: string | undefined;
      readonly next: Step;
    }
  | { readonly kind: 'choice'; readonly options: readonly Step[] }
  | NameStep;

export interface NameStep {
  readonly kind: 'name';
  readonly name: string;
  readonly next: Step;
}

export interface GlobPattern {
  readonly start: Step;
  /** The components that are invalid as wildcards. Each is an error unless it is the name of an entry. */
  readonly syntaxErrors: Map<string, WildcardError>;
}

export function compilePattern(pattern: string): GlobPattern {
  const syntaxErrors = new Map<string, WildcardError>();

  const compileComponent = (next: Step, name: string): Step => {
    if (name === '') return next.kind === 'end' ? { kind: 'end', requiresDirectory: true } : next;
    if (name === '**') return next.kind === 'globstar' ? next : { kind: 'globstar', next };
    try {
      if (hasWildcard(name)) {
        // The escaped form of one name must not match another entry, whose name is that form.
        const exactName = hasEscapedCharacter(name) ? undefined : name;
        return { kind: 'wildcard', regex: compileWildcard(name), exactName, next };
      }
    } catch (error) {
      if (!(error instanceof WildcardError)) throw error;
      syntaxErrors.set(name, error);
    }
    return { kind: 'name', name, next };
  };

  const compileSegment = (next: Step, { text, expansions }: Segment, index: number): Step => {
    const options = expansions.map((expansion): Step => {
      const step = expansion.split('/').reduceRight(compileComponent, next);
      return index === 0 && expansion.startsWith('/') ? { kind: 'root', next: step } : step;
    });
    return expansions[0] === text
      ? options[0]!
      : { kind: 'choice', options: [...options, { kind: 'name', name: text, next }] };
  };

  const end: Step = { kind: 'end', requiresDirectory: false };
  const start = splitSegments(pattern).reduceRight(compileSegment, end);
  return { start: pattern.startsWith('/') ? { kind: 'root', next: start } : start, syntaxErrors };
}
