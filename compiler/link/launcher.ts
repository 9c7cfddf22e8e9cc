/** Generates the startup code of a compiled program. */
import type * as es from 'estree';
import { DEFAULT_STACK_MAX_DEPTH } from '../../runtime/entry/stack.ts';
import type { Unit } from '../emit/compile.ts';
import * as b from '../emit/builders.ts';
import type { LibrarySettings } from '../bindings/epilogue.ts';
import { referenceRuntime } from '../emit/unit.ts';
import { ADDON, getProfileSpecifier } from './specifiers.ts';

export interface LauncherOptions {
  readonly form: 'executable' | 'sea' | 'library';
  /** The program reads `$SCRIPT`, or resolves paths relative to it. */
  readonly needsPath: boolean;
  /** Where the libc back end loads its addon from. `'none'` omits that back end. */
  readonly libc: 'none' | 'installed' | 'bundled' | 'file';
  readonly recursionLimit?: number | undefined;
  /** Set if the program loads ral files at run time. */
  readonly loaderSpecifier?: string | undefined;
  /** The names of the capability profiles, each of which is a separate module. */
  readonly profiles: readonly string[];
}

/** Returns the settings that an executable passes to `main`, or a library to each call, and their imports. */
export function createLauncherSettings(
  unit: Unit,
  launcherOptions: LauncherOptions,
): { imports: es.ImportDeclaration[]; settings: LibrarySettings } {
  const { libc, recursionLimit, loaderSpecifier, profiles } = launcherOptions;
  const imports: es.ImportDeclaration[] = [];
  const addImport = (name: string, specifier: string, local = name): es.Expression => {
    imports.push(b.importNamespace(b.id(`$$${local}`), specifier));
    return b.member(b.id(`$$${local}`), name);
  };

  const libcFactories = {
    none: () => undefined,
    installed: () => callRuntime(unit, 'createPackageLibc'),
    bundled: () => callRuntime(unit, 'createBundledLibc', addImport('embeddedAddon', ADDON, 'addon')),
    file: () => callRuntime(unit, 'createFileLibc', addImport('addonPath', ADDON)),
  };
  const linkedProfiles = profiles.map((path, index) =>
    createObjectExpression({
      path: b.literal(path),
      entry: addImport('default', getProfileSpecifier(index), `profile${index}`),
    }),
  );
  const settings = {
    recursionLimit,
    scriptPath: createScriptPathExpression(unit, launcherOptions),
    loader: loaderSpecifier === undefined ? undefined : addImport('loader', loaderSpecifier),
    libc: libcFactories[libc](),
    profiles: profiles.length > 0 ? b.array(linkedProfiles) : undefined,
  };
  return { imports, settings };
}

function createScriptPathExpression(
  unit: Unit,
  { form, needsPath }: LauncherOptions,
): es.Expression | undefined {
  if (form === 'executable') return callRuntime(unit, 'findScriptPath');
  if (form === 'sea') return b.member(b.id('process'), 'execPath');
  // Bundlers warn about `import.meta` when they convert a module to CommonJS, so it is emitted only if needed.
  if (!needsPath) return undefined;
  return b.member({ type: 'MetaProperty', meta: b.id('import'), property: b.id('meta') }, 'filename');
}

/** Returns the statement that runs `unit` as the process's main program. */
export function createMainStatement(
  unit: Unit,
  settings: LibrarySettings,
  form: LauncherOptions['form'],
): es.Statement {
  const { recursionLimit, scriptPath, loader, libc, profiles } = settings;
  const body = profiles ? callRuntime(unit, 'withProfiles', profiles, unit.entry) : unit.entry;
  const options = createObjectExpression({
    scriptPath,
    recursionLimit: recursionLimit === undefined ? undefined : b.literal(recursionLimit),
    loader,
    libc,
  });
  const start = callRuntime(unit, 'runMain', body, options);
  // A single executable application accepts no Node options, so it cannot restart with a larger stack.
  if (form === 'sea' || (recursionLimit ?? 0) <= DEFAULT_STACK_MAX_DEPTH) return b.expressionStatement(start);
  return b.expressionStatement(
    callRuntime(
      unit,
      'withLargeStack',
      b.arrow({ params: [], body: [b.returnStatement(start)], async: false }),
    ),
  );
}

function callRuntime(unit: Unit, name: string, ...args: es.Expression[]): es.Expression {
  return b.call(referenceRuntime(unit, name), args);
}

function createObjectExpression(fields: Record<string, es.Expression | undefined>): es.Expression {
  return b.object(
    Object.entries(fields).flatMap(([name, value]) => (value ? [b.property(name, value)] : [])),
  );
}
