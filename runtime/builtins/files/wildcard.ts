import { escapeCodePoint } from '../regex/engine/char-set.ts';

/** A syntax error in a glob pattern. */
export class WildcardError {
  constructor(readonly reason: string) {}
}

export function hasWildcard(component: string): boolean {
  return /[*?[]/.test(component);
}

/** Compiles one path `component` of a pattern. It matches dotfiles only if it starts with a dot. */
export function compileWildcard(component: string): RegExp {
  const segments = [''];
  for (const [token] of component.matchAll(/\*+|\[(?:![^]|[^!])[^\]]*\]|[^]/gu)) {
    if (token.startsWith('**')) throw new WildcardError('** must be a whole component, as in a/**/b');
    if (token === '*') segments.push('');
    else segments[segments.length - 1] += translateToken(token);
  }
  const first = segments.shift()!;
  const last = segments.pop();
  // The earliest match of a segment between two `*` is sufficient. A lookahead is atomic, which prevents backtracking.
  const middle = segments.map((segment, index) => `(?=(.*?${segment}))\\${index + 1}`).join('');
  const dotfileGuard = component.startsWith('.') ? '' : '(?!\\.)';
  return new RegExp(`^${dotfileGuard}${first}${middle}${last === undefined ? '' : `.*${last}`}$`, 'su');
}

function translateToken(token: string): string {
  if (token === '?') return '.';
  if (token === '[') throw new WildcardError('unterminated [; write [[] to match a literal [');
  if (!token.startsWith('[')) return escapeCodePoint(token.codePointAt(0)!);
  const negated = token[1] === '!';
  const items = token
    .slice(negated ? 2 : 1, -1)
    .replace(/(.)(?:-(.))?/gsu, (_, low: string, high: string = low) => {
      const [first, last] = [low.codePointAt(0)!, high.codePointAt(0)!];
      return first > last ? '' : `${escapeCodePoint(first)}-${escapeCodePoint(last)}`;
    });
  return `[${negated ? '^' : ''}${items}]`;
}

/** Returns a pattern that matches `path` literally, also as an alternative between braces. */
export function escapeGlob(path: string): string {
  return path.replace(/[*?[{,}]/g, '[$&]');
}

/** Whether `component` contains a bracket expression that `escapeGlob` produces. */
export function hasEscapedCharacter(component: string): boolean {
  return /\[[*?[{,}]\]/.test(component);
}
