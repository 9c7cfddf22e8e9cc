/** Declares the constants by which emitted code refers to the JavaScript that it imports. */
import { isAbsolute } from 'node:path';
import type * as es from 'estree';
import type { ImportDescription } from '../../runtime/entry/javascript.ts';
import { TypeTable } from '../bindings/type-table.ts';
import { listImportedExports, type JavaScriptImport } from '../check/annotations/javascript.ts';
import type { JavaScriptModule } from '../check/core.ts';
import { TypeBuilder } from '../check/types/annotation-builder.ts';
import * as b from '../emit/builders.ts';
import type { Unit } from '../emit/compile.ts';
import { createImportIdentifier } from '../emit/expressions.ts';
import { createRelativeSpecifier, findPackageRoot } from './packages.ts';

/** Returns `unit` preceded by the constants of `imports`. `createAccess` returns the property that reaches a module. */
export function declareImports(
  unit: Unit,
  imports: readonly JavaScriptImport[],
  createAccess: (module: JavaScriptModule, index: number) => es.Property,
): Unit {
  const declarations = imports.map((imported, index) => {
    const { properties } = b.jsonValue(describeImport(imported)) as es.ObjectExpression;
    const description = b.object([...properties, createAccess(imported.module, index)]);
    return b.declareVariable('const', createImportIdentifier(index), description);
  });
  return { ...unit, statements: [...declarations, ...unit.statements] };
}

function describeImport({ module, validation }: JavaScriptImport): ImportDescription {
  const builder = new TypeBuilder(0);
  const wholeType = builder.buildDeclaredType(validation.type);
  const table = new TypeTable();
  const exports = listImportedExports(validation);
  return {
    specifier: module.specifier,
    exports: exports.map(({ name, field, isOptional }) => [
      name,
      table.getReference(field ? builder.declaredFieldTypes.get(field)! : wholeType),
      isOptional,
    ]),
    types: table.types,
    isRecord: exports.every(({ field }) => field),
  };
}

/** Like `declareImports`, for an ES module in `directory`. A library imports statically, and a script on demand. */
export function declareModuleImports(
  unit: Unit,
  imports: readonly JavaScriptImport[],
  directory: string,
  isLibrary: boolean,
): { unit: Unit; importDeclarations: es.ImportDeclaration[] } {
  const importDeclarations: es.ImportDeclaration[] = [];
  const declared = declareImports(unit, imports, (module, index) => {
    const specifier = getModuleSpecifier(module, directory);
    if (!isLibrary) return createLoadProperty({ type: 'ImportExpression', source: b.literal(specifier) });
    const local = b.id(`$module${index}`);
    importDeclarations.push(b.importNamespace(local, specifier));
    return b.property('namespace', local);
  });
  return { unit: declared, importDeclarations };
}

export function createLoadProperty(promise: es.Expression): es.Property {
  return b.property('load', b.arrow({ params: [], body: [b.returnStatement(promise)], async: false }));
}

/** A package that only a ral library depends on may be invisible from `directory`, and is then named by its path. */
export function getModuleSpecifier({ path, package: owner }: JavaScriptModule, directory: string): string {
  if (owner && findPackageRoot(directory, owner.specifier) === owner.root) return owner.specifier;
  return isAbsolute(path) ? createRelativeSpecifier(directory, path) : path;
}
