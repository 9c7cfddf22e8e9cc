import { generate } from 'astring';
import type * as es from 'estree';
import { SourceMapGenerator, type RawSourceMap } from 'source-map';
import { getLineIndex, getLineStarts } from '../../runtime/base/site.ts';
import * as b from './builders.ts';
import { generateWithMappings } from './mappings.ts';
import { RUNTIME } from './prelude.ts';
import type { Unit } from './unit.ts';

export interface ModuleOptions {
  /** The specifier from which the module imports the runtime. */
  readonly runtimeSpecifier: string;
  /** The module's exports. Without them it exports its entry by default. */
  readonly epilogue?: Readonly<es.Program['body']> | undefined;
  /** See `generateWithMappings`. */
  readonly coverageLayout?: boolean | undefined;
}

export interface PrintedModule {
  readonly code: string;
  readonly map: RawSourceMap;
}

export function printModule(unit: Unit, options: ModuleOptions): PrintedModule {
  const map = new SourceMapGenerator({ skipValidation: true });
  for (const [file, name] of unit.sources) map.setSourceContent(name, file.text);
  const code = generateWithMappings(
    createModule(unit, options),
    options.coverageLayout ?? false,
    (file, offset, generated) => {
      const line = getLineIndex(file, offset);
      const original = { line: line + 1, column: offset - getLineStarts(file)[line]! };
      map.addMapping({ source: unit.sources.get(file)!, original, generated });
    },
  );
  return { code, map: map.toJSON() };
}

export function printModuleWithoutMap(unit: Unit, options: ModuleOptions): string {
  return generate(createModule(unit, options));
}

function createModule(unit: Unit, { runtimeSpecifier, epilogue }: ModuleOptions): es.Program {
  return b.program([
    b.importNamespace(b.id(RUNTIME), runtimeSpecifier),
    ...unit.statements,
    ...(epilogue ?? [{ type: 'ExportDefaultDeclaration', declaration: unit.entry }]),
  ]);
}
