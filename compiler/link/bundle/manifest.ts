import type { ExternalCommands } from '../commands.ts';
import type { ModuleRecord } from '../module-records.ts';

export const MANIFEST_FILE = 'manifest.json';

/** Describes an artifact. Every path is relative to the artifact's root, with `/` separators. */
export interface Manifest {
  readonly format: 'ralc-bundle/1';
  /** The version of ralc that built the artifact. */
  readonly ralc: string;
  /** The versions of Node that can run it, as in the `engines` of a package.json. */
  readonly node: string;
  readonly entries: readonly ManifestEntry[];
  /** Every file but the manifest. */
  readonly files: readonly ManifestFile[];
}

export interface ManifestEntry extends ExternalCommands {
  /** The path of its executable. */
  readonly name: string;
  /** The name of the script that it was compiled from. */
  readonly source: string;
  /** The environment variables that every run requires. An older manifest has no such field. */
  readonly variables?: readonly string[];
  /** Those that it requires inside a function, a branch or a scope, which may set them itself. */
  readonly conditionalVariables?: readonly string[];
  /** The JavaScript modules that it imports, whose commands and variables are not listed. Absent if there is none. */
  readonly javaScriptModules?: readonly ModuleRecord[];
}

export interface ManifestFile {
  readonly path: string;
  readonly size: number;
  readonly sha256: string;
}

export function computeSha256(content: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex');
}
