import type * as es from 'estree';
import { listJavaScriptImports } from '../check/annotations/javascript.ts';
import type { TypeCheckResult } from '../check/index.ts';
import { generateUnit, printModule, printModuleWithoutMap, type Unit } from '../emit/compile.ts';
import { isError, type Diagnostic } from '../syntax/diagnostic.ts';
import { describeLibrary, printLibraryDeclarations, emitLibraryEpilogue } from '../bindings/index.ts';
import type { RequiredVariables } from '../lower/required-variables.ts';
import { collectCommands, type ExternalCommands } from './commands.ts';
import { declareModuleImports } from './javascript-imports.ts';
import { listModuleRecords, type ModuleRecord } from './module-records.ts';
import { getImportDirectory } from './packages.ts';
import { createMainStatement, createLauncherSettings, type LauncherOptions } from './launcher.ts';
import { findRequiredPackages } from './runtime-packages.ts';
import type { JavaScript } from './source-maps.ts';
import { ENTRY, LOADER, getProfileSpecifier, RUNTIME } from './specifiers.ts';

/** A script and its capability profiles, checked. */
export interface CheckedProgram {
  readonly script: TypeCheckResult;
  readonly profiles: readonly TypeCheckResult[];
  readonly diagnostics: readonly Diagnostic[];
  /** 0 unless there is an error. */
  readonly status: number;
}

export interface PrintOptions extends Omit<LauncherOptions, 'profiles' | 'needsPath' | 'libc'> {
  /** If `libc` is a function, it is called only if the program uses a process back end, and is otherwise `'none'`. */
  readonly libc: LauncherOptions['libc'] | (() => LauncherOptions['libc']);
  /** A library's declarations must not import those of the runtime. */
  readonly standalone?: boolean | undefined;
  readonly runtimeSpecifier?: string | undefined;
  readonly sourceMap?: boolean | undefined;
  readonly coverageLayout?: boolean | undefined;
}

export interface PrintedProgram {
  /** The script and its profiles as ES modules, by specifier. */
  readonly modules: ReadonlyMap<string, JavaScript>;
  readonly declarations: string;
  readonly runtimeNames: ReadonlySet<string>;
  readonly needsLoader: boolean;
  /** The runtime's packages that it may load. */
  readonly packages: ReadonlySet<string>;
  readonly externals: ExternalCommands;
  readonly requiredVariables: RequiredVariables;
  readonly javaScriptModules: readonly ModuleRecord[];
  /** The JavaScript modules that the linked program still imports. */
  readonly externalSpecifiers: readonly string[];
}

interface PrintResult {
  readonly status: number;
  readonly diagnostics: readonly Diagnostic[];
  /** Absent after an error. */
  readonly printed?: PrintedProgram;
}

/** Generates and prints the modules of `program`, as input for the linker. */
export function printProgram(program: CheckedProgram, options: PrintOptions): PrintResult {
  const { form, standalone = false, runtimeSpecifier = RUNTIME, loaderSpecifier = LOADER } = options;
  if (program.status !== 0) return { status: program.status, diagnostics: program.diagnostics };

  const script = generateUnit(program.script, {
    target: form === 'library' ? 'library' : 'script',
    portable: true,
  });
  const libraryDescription = form === 'library' ? describeLibrary(program.script, script) : undefined;
  const diagnostics = [...program.diagnostics, ...(libraryDescription?.diagnostics ?? [])];
  if (diagnostics.some(isError)) return { status: 1, diagnostics };

  const profiles = program.profiles.map((profile) =>
    generateUnit(profile, { target: 'loaded', portable: true }),
  );
  const units = [script, ...profiles];
  const needsLoader = units.some((unit) => unit.features.has('loader'));
  const libc =
    typeof options.libc === 'string'
      ? options.libc
      : units.some(usesProcessBackend)
        ? options.libc()
        : 'none';
  const { imports, settings } = createLauncherSettings(script, {
    ...options,
    libc,
    needsPath: needsLoader || units.some(({ features }) => features.has('script-path')),
    loaderSpecifier: needsLoader ? loaderSpecifier : undefined,
    profiles: program.profiles.map((profile) => profile.program.entry.location),
  });
  const startupStatements = libraryDescription
    ? emitLibraryEpilogue(libraryDescription.library, script, settings)
    : [createMainStatement(script, settings, form)];
  const printUnit = (unit: Unit, epilogue?: es.Program['body']): JavaScript =>
    options.sourceMap
      ? printModule(unit, { runtimeSpecifier, epilogue, coverageLayout: options.coverageLayout })
      : { code: printModuleWithoutMap(unit, { runtimeSpecifier, epilogue }) };
  const javaScriptImports = listJavaScriptImports(program.script.annotations);
  const directory = getImportDirectory(program.script.program.entry.file.path);
  const { unit, importDeclarations } = declareModuleImports(
    script,
    javaScriptImports,
    directory,
    form === 'library',
  );
  const modules = new Map([
    [ENTRY, printUnit(unit, [...imports, ...importDeclarations, ...startupStatements])],
    ...profiles.map((unit, index) => [getProfileSpecifier(index), printUnit(unit)] as const),
  ]);
  const runtimeNames = new Set(units.flatMap((unit) => [...unit.runtimeNames]));
  return {
    status: 0,
    diagnostics,
    printed: {
      modules,
      declarations: libraryDescription
        ? printLibraryDeclarations(libraryDescription.library, { standalone })
        : '',
      runtimeNames,
      needsLoader,
      packages: findRequiredPackages((name) => needsLoader || runtimeNames.has(name)),
      externals: collectCommands(program.script, units),
      requiredVariables: { variables: script.variables, conditionalVariables: script.conditionalVariables },
      javaScriptModules: listModuleRecords(javaScriptImports, directory),
      externalSpecifiers: [],
    },
  };
}

/** Whether `unit` can start a command or write with `>`, itself or in a file that it loads at run time. */
function usesProcessBackend({ commands, features }: Unit): boolean {
  return commands.length > 0 || features.has('loader') || features.has('atomic-write');
}
