/** The names that an ES module cannot declare. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`.split(
    /\s+/,
  ),
);

export const CONTEXT = 'cx';

/** The names that emitted code references, and so must not shadow. */
const RESERVED_IDENTIFIERS = new Set([CONTEXT, 'ral', 'runtime', 'Math', 'Number', 'Object', 'Promise']);

export function toCamelCase(name: string): string {
  return name.replace(/-+([A-Za-z0-9]?)/g, (_, letter: string) => letter.toUpperCase());
}

/**
 * Allocates the identifiers of one function. A source name is kept unless it would shadow another, in which
 * case it gets a suffix. None starts with `$`, the prefix of the emitter's own top-level names.
 */
export class NameAllocator {
  private readonly useCounts = new Map<string, number>();

  constructor(private readonly enclosing?: NameAllocator) {}

  allocateName(nameHint: string): string {
    const base = toCamelCase(nameHint).replace(/\W/g, '_');
    const count = this.getUseCount(base);
    this.useCounts.set(base, count + 1);
    return count === 0 ? base : `${base}$${count}`;
  }

  private getUseCount(base: string): number {
    return (
      this.useCounts.get(base) ??
      this.enclosing?.getUseCount(base) ??
      Number(RESERVED_WORDS.has(base) || RESERVED_IDENTIFIERS.has(base))
    );
  }
}
