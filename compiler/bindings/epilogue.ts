import type * as es from 'estree';
import type { LibraryDescription } from '../../runtime/entry/host/description.ts';
import * as b from '../emit/builders.ts';
import { referenceRuntime, type Unit } from '../emit/unit.ts';
import type { Library } from './library.ts';
import { TypeTable } from './type-table.ts';

/** Settings for every call of the library. Each is passed to the `RalLibrary` constructor under the same key. */
export interface LibrarySettings {
  readonly recursionLimit?: number | undefined;
  readonly scriptPath?: es.Expression | undefined;
  readonly loader?: es.Expression | undefined;
  readonly libc?: es.Expression | undefined;
  readonly profiles?: es.Expression | undefined;
}

/** Returns the statements that create the module's exports from `unit.entry`. */
export function emitLibraryEpilogue(
  library: Library,
  unit: Unit,
  settings: LibrarySettings = {},
): es.Program['body'] {
  const libraryVariable = b.id('$library');
  const settingProperties = Object.entries(settings).flatMap(([name, value]) =>
    value === undefined ? [] : [b.property(name, typeof value === 'number' ? b.literal(value) : value)],
  );
  const exports = new Map<string, es.Expression>([['RalError', referenceRuntime(unit, 'RalError')]]);
  for (const [index, { key, isExported }] of library.bindings.entries()) {
    if (isExported)
      exports.set(key, b.call(b.member(libraryVariable, 'createNamedExport'), [b.literal(index)]));
  }
  exports.set('default', b.call(b.member(libraryVariable, 'createDefaultExport'), []));
  const getLocalIdentifier = (key: string): es.Identifier => b.id(`$export$${key}`);
  return [
    b.declareVariable(
      'const',
      libraryVariable,
      b.newExpression(referenceRuntime(unit, 'RalLibrary'), [
        unit.entry,
        b.jsonValue(createLibraryDescription(library)),
        b.object(settingProperties),
      ]),
    ),
    ...[...exports].map(([key, value]) => b.declareVariable('const', getLocalIdentifier(key), value)),
    {
      type: 'ExportNamedDeclaration',
      specifiers: [...exports.keys()].map((key) => ({
        type: 'ExportSpecifier',
        local: getLocalIdentifier(key),
        exported: b.id(key),
      })),
      attributes: [],
    },
  ];
}

function createLibraryDescription(library: Library): LibraryDescription {
  const { bindings, value, unmockableNames, mockableNames, isCommandListComplete } = library;
  const table = new TypeTable(library.constraints);
  const valueType = table.getReference(value);
  return {
    bindings: bindings.map(({ binder, key, type, parameters }) => ({
      name: binder.name,
      key,
      type: table.getReference(type),
      ...(parameters && { parameters }),
    })),
    value: library.mayExit ? table.wrapReference('Nullable', valueType) : valueType,
    types: table.types,
    ...(unmockableNames.length > 0 && { unmockableNames }),
    mockableNames,
    isCommandListComplete,
  };
}
