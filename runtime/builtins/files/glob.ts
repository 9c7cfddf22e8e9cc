import type { Dirent } from 'node:fs';
import { flushOutput } from '../../io/descriptor-sink.ts';
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getErrorCode, fs } from '../../os/descriptors.ts';
import {
  decodeWithEscapes,
  encodeWithEscapes,
  hasEscapes,
  REPLACEMENT_CHARACTER,
} from '../../os/raw-strings.ts';
import type { Context } from '../../core/context.ts';
import { toSystemPath } from '../../core/paths.ts';
import { expectString } from '../../values/expect.ts';
import { sortStrings } from '../../values/strings.ts';
import type { Value } from '../../values/value.ts';
import { appendComponent, createPathFailure, isPathVisible } from './access.ts';
import { compilePattern, type GlobPattern, type NameStep, type Step } from './glob-pattern.ts';
import { expectUtf8Path } from './names.ts';
import { WildcardError } from './wildcard.ts';

/** The errors which mean that a path is not, or is no longer, a directory or an entry of one. */
const ABSENCE_CODES = ['ENOENT', 'ENOTDIR', 'ELOOP'];

export function glob(cx: Context, value: Value, at: Site): string[] {
  const pattern = expectString(value, at);
  if (pattern === '') throw createBuiltinFailure(at, 'the pattern is empty');
  flushOutput();
  try {
    const matches = new Walker(cx, compilePattern(pattern), at).findMatches();
    return sortStrings(matches).map((path) => expectUtf8Path(path, at));
  } catch (error) {
    if (!(error instanceof WildcardError)) throw error;
    const excerpt = pattern.length > 200 ? `${pattern.slice(0, 200)}…` : pattern;
    throw createBuiltinFailure(at, `cannot parse the pattern '${excerpt}': ${error.reason}`);
  }
}

/** A path that the steps so far have matched. */
interface Candidate {
  /** Relative or absolute, as in the pattern. Empty for the working directory. */
  readonly path: string;
  /** Whether a wildcard supplied any of its components. */
  readonly isListed: boolean;
  entries?: readonly Dirent[];
}

class Walker {
  private readonly matches = new Set<string>();

  constructor(
    private readonly cx: Context,
    private readonly pattern: GlobPattern,
    private readonly at: Site,
  ) {}

  findMatches(): string[] {
    this.visit({ path: '', isListed: false }, this.pattern.start);
    const [syntaxError] = this.pattern.syntaxErrors.values();
    if (syntaxError) throw syntaxError;
    return [...this.matches];
  }

  private visit(candidate: Candidate, step: Step): void {
    const { path } = candidate;
    switch (step.kind) {
      case 'end':
        if (path === '' || !isPathVisible(this.cx, path)) return;
        if (step.requiresDirectory && !this.hasEntry(candidate, appendComponent(path, ''))) return;
        // A program would parse a leading `-` as an option.
        return void this.matches.add(path.startsWith('-') ? `./${path}` : path);
      case 'root':
        return this.visit({ path: '/', isListed: false }, step.next);
      case 'choice':
        return step.options.forEach((option) => this.visit(candidate, option));
      case 'name':
        return this.visitName(candidate, step);
      case 'globstar':
        return this.visitTree(candidate, step.next);
      case 'wildcard':
        for (const entry of this.listEntries(candidate)) {
          const { name } = entry;
          if (step.next.kind !== 'end' && entry.isFile()) continue;
          if (name === step.exactName || step.regex.test(name))
            this.visit({ path: appendComponent(path, name), isListed: true }, step.next);
        }
    }
  }

  private visitName(parent: Candidate, { name, next }: NameStep): void {
    // A match that leaves a denied directory through `..` would still reveal the name of that directory.
    if (name === '..' && parent.isListed && !isPathVisible(this.cx, parent.path)) return;
    const path = appendComponent(parent.path, name);
    if (!this.hasEntry(parent, path)) return;
    this.pattern.syntaxErrors.delete(name);
    this.visit({ path, isListed: parent.isListed }, next);
  }

  /** Matches `**`, which enters no symbolic link and no directory whose name starts with a dot. */
  private visitTree(directory: Candidate, next: Step): void {
    if (next.kind !== 'end') this.visit(directory, next);
    for (const entry of this.listEntries(directory)) {
      const isDirectory = entry.isDirectory();
      const isMatch = next.kind === 'end' && (isDirectory || !next.requiresDirectory);
      if (!(isMatch || isDirectory) || entry.name.startsWith('.')) continue;
      const child = { path: appendComponent(directory.path, entry.name), isListed: true };
      if (isMatch) this.visit(child, next);
      if (isDirectory) this.visitTree(child, next);
    }
  }

  /** An error beneath a directory that the pattern names literally is reported, so that it is not read as no match. */
  private hasEntry(parent: Candidate, path: string): boolean {
    try {
      return fs.lstatSync(this.getSystemPath(path), { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      if (!parent.isListed && getErrorCode(error) !== 'ENAMETOOLONG') this.throwUnlessAbsent(path, error);
      return false;
    }
  }

  private listEntries(directory: Candidate): readonly Dirent[] {
    const path = directory.path || '.';
    try {
      return (directory.entries ??= readEntries(this.getSystemPath(path)));
    } catch (error) {
      this.throwUnlessAbsent(path, error);
      return [];
    }
  }

  /** A denied directory is traversed, since it may contain an allowed one, but its errors are suppressed. */
  private throwUnlessAbsent(path: string, error: unknown): void {
    if (ABSENCE_CODES.includes(getErrorCode(error) ?? '') || !isPathVisible(this.cx, path)) return;
    throw createPathFailure(this.cx, path, error, this.at);
  }

  private getSystemPath(path: string): string | Buffer {
    const systemPath = toSystemPath(this.cx, path, this.at);
    return hasEscapes(systemPath) ? encodeWithEscapes(systemPath) : systemPath;
  }
}

function readEntries(directory: string | Buffer): Dirent[] {
  const entries = fs.readdirSync(directory, { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes(REPLACEMENT_CHARACTER))) return entries;
  return fs
    .readdirSync(directory, { withFileTypes: true, encoding: 'buffer' })
    .map((entry) => Object.assign(entry, { name: decodeWithEscapes(entry.name) }) as unknown as Dirent);
}
