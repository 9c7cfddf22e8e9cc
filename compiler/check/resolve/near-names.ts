/** Finds the name for which a command's name may be a typo. */
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import { BUILTINS } from '../../../runtime/builtins/registry.ts';

/** The checker cannot search `PATH`, so these programs are assumed to be meant, whatever is bound. */
const COMMON_PROGRAMS: ReadonlySet<string> = new Set(
  `ansible apt apt-get awk aws base64 basename bash brew bun bundle cargo cat chgrp chmod chown clang cmake cmp comm
   composer convert cp curl cut date dd deno df diff dig dirname docker docker-compose dotnet du echo env eslint expr
   ffmpeg file find flock gcc gcloud getent gh git go gpg gradle grep gunzip gzip head helm host hostname install java
   join jq kill kubectl less ln logger ls make mkdir mkfifo mktemp mount mv mvn mysql nc nginx nice node nohup npm npx
   openssl paste patch perl pgrep php ping pip pip3 pkill pnpm podman prettier printenv printf ps psql pwd pytest
   python python3 readlink realpath rm rmdir rsync ruby rustc scp sed seq service sftp sh sha256sum shuf sleep sort
   split sqlite3 ssh stat sudo sync systemctl tail tar tee terraform test time timeout touch tr truncate tsc umount
   uname uniq unzip wc wget which whoami xargs xz yarn yes yq zip zstd`.split(/\s+/),
);

/** A shorter name is within one edit of too many others. */
const MIN_NAME_LENGTH = 4;
/** From this length on, a name may have two typos. */
const LONG_NAME_LENGTH = 12;
/** Bounds the search in a generated script with thousands of functions and commands. */
const MAX_CANDIDATE_COUNT = 200_000;

export class NearNameIndex {
  /** The names of the functions that have been defined so far. */
  readonly functionNames = new Set<string>();
  /** For each command: the similar names among the first `functionCount` functions. */
  private readonly similarFunctions = new Map<string, { functionCount: number; names: string[] }>();
  private readonly standardNames = new Map<string, string | undefined>();
  private candidateCount = 0;

  /** Returns the function near the command `name` for which `isCandidate` holds. */
  findFunction(name: string, isCandidate: (name: string) => boolean): string | undefined {
    if (name.length < MIN_NAME_LENGTH || COMMON_PROGRAMS.has(name)) return undefined;
    let known = this.similarFunctions.get(name);
    if (known?.functionCount !== this.functionNames.size) {
      known = { functionCount: this.functionNames.size, names: this.listSimilar(name, this.functionNames) };
      this.similarFunctions.set(name, known);
    }
    return known.names.length > 0 ? findNearestName(name, known.names.filter(isCandidate)) : undefined;
  }

  /** Returns the builtin or the common program near the command `name`. */
  findStandardName(name: string): string | undefined {
    if (COMMON_PROGRAMS.has(name) || BUILTINS.has(name)) return undefined;
    if (!this.standardNames.has(name))
      this.standardNames.set(
        name,
        findNearestName(name, this.listSimilar(name, [...BUILTINS.keys(), ...COMMON_PROGRAMS])),
      );
    return this.standardNames.get(name);
  }

  private listSimilar(name: string, candidates: Iterable<string>): string[] {
    const similar = [];
    for (const candidate of candidates) {
      if (++this.candidateCount > MAX_CANDIDATE_COUNT) break;
      const sharesEnd = candidate[0] === name[0] || candidate[candidate.length - 1] === name[name.length - 1];
      if (sharesEnd && isWithinTypoCount(name, candidate)) similar.push(candidate);
    }
    return similar;
  }
}

/** A linear test that rejects most candidates: few characters may remain between the common prefix and suffix. */
function isWithinTypoCount(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 2) return false;
  if (a.length >= LONG_NAME_LENGTH || /[_A-Z]/.test(a + b)) return true;
  const shorter = Math.min(a.length, b.length);
  let prefix = 0;
  while (prefix < shorter && a[prefix] === b[prefix]) prefix++;
  let suffix = 0;
  while (prefix + suffix < shorter && a.at(-1 - suffix) === b.at(-1 - suffix)) suffix++;
  const remaining = Math.max(a.length, b.length) - prefix - suffix;
  return remaining <= 1 || (remaining === 2 && a[prefix] === b[prefix + 1] && a[prefix + 1] === b[prefix]);
}
