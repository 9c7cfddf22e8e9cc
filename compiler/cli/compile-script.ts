import { isAbsolute } from 'node:path';
import { listJavaScriptImports } from '../check/annotations/javascript.ts';
import * as b from '../emit/builders.ts';
import { MODULE_IMPORTER } from '../driver/evaluate.ts';
import { createLoadProperty, declareImports } from '../link/javascript-imports.ts';
import { isPlainJavaScript } from '../link/paths.ts';
import { generateUnit, printFunction } from '../emit/compile.ts';
import { checkProgram } from '../driver/program.ts';
import type { FileSnapshot } from '../driver/file-snapshots.ts';
import { decodeSource, Sources } from '../driver/sources.ts';
import { renderDiagnostics } from './report.ts';

export interface ScriptSource {
  readonly path: string;
  /** The script's bytes as Latin-1, if it does not come from a regular file. */
  readonly content?: string;
  readonly anonymous: boolean;
}

/** Every input of a compilation except the contents of files. It is part of the cache key. */
export interface ScriptRequest extends ScriptSource {
  readonly capabilities: readonly string[];
  readonly audit: boolean;
  readonly color: boolean;
}

/** The output of `printFunction` for a script and its profiles. */
export interface ScriptCode {
  readonly script: string;
  readonly profiles: readonly { readonly path: string; readonly code: string }[];
  /** The imported files that must be compiled before Node can load them. */
  readonly typeScriptPaths: readonly string[];
}

export interface CompiledScript {
  /** The rendered diagnostics. */
  readonly messages: string;
  readonly status: number;
  /** Absent after an error. */
  readonly code?: ScriptCode;
}

export function compileScript(request: ScriptRequest): {
  compiled: CompiledScript;
  snapshots: FileSnapshot[];
} {
  const { path, content, capabilities, audit, color } = request;
  const sources = new Sources();
  const file =
    content === undefined ? sources.read(path) : decodeSource(path, Buffer.from(content, 'latin1'));
  const program = checkProgram(file, sources, request);
  const report = { messages: renderDiagnostics(program.diagnostics, color), status: program.status };
  if (program.status !== 0) return { compiled: report, snapshots: sources.snapshots };

  const imports = listJavaScriptImports(program.script.annotations);
  const unit = declareImports(
    generateUnit(program.script, { target: 'script', audit, rereadModules: true }),
    imports,
    ({ path }) => createLoadProperty(b.call(b.id(MODULE_IMPORTER), [b.literal(path)])),
  );
  const importedPaths = new Set(imports.map(({ module }) => module.path));
  const code = {
    typeScriptPaths: [...importedPaths].filter((path) => isAbsolute(path) && !isPlainJavaScript(path)),
    script: printFunction(unit),
    profiles: program.profiles.map((profile, index) => ({
      path: capabilities[index]!,
      code: printFunction(generateUnit(profile, { target: 'loaded' })),
    })),
  };
  return { compiled: { ...report, code }, snapshots: sources.snapshots };
}
