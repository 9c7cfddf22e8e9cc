import { existsSync } from 'node:fs';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { findNearestName } from '../../runtime/base/nearest-name.ts';
import { USAGE_STATUS } from '../link/input-error.ts';
import { TARGET_NAMES } from '../driver/option-rules.ts';
import type { runCheckCommand } from './check.ts';
import type { runFormatCommand } from './format.ts';
import type { runScript } from './run.ts';
import { STDERR, STDOUT, writeText } from './terminal.ts';
import type * as tools from './tools.ts';

/** The implementations of the commands. Each loads its bundle on first use. */
export interface Actions {
  readonly runScript: typeof runScript;
  readonly checkScripts: typeof runCheckCommand;
  readonly formatScripts: typeof runFormatCommand;
  readonly loadTools: () => typeof tools;
  readonly startLanguageServer: () => void;
}

export async function dispatchCommand(args: string[], actions: Actions): Promise<void> {
  const ralc = new Command('ralc')
    .description(packageJson.description)
    .usage('[command] [options] FILE [ARG...]')
    .version(packageJson.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => writeText(STDOUT, text),
      writeErr: (text) => writeText(STDERR, text),
      outputError: (text, print) => print(text.replace(/^error:/, 'ralc:')),
    });
  defineRun(ralc, actions);
  defineTools(ralc, actions);
  try {
    await ralc.parseAsync(addDefaultCommand(ralc, args), { from: 'user' });
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown;
    process.exitCode = thrown.exitCode === 0 ? 0 : USAGE_STATUS;
  }
}

/**
 * Prepends `run` if `args` names no command. Commander's default command would parse a script's `--help`
 * itself.
 */
function addDefaultCommand(ralc: Command, args: string[]): string[] {
  const [first] = args;
  const commands = [...ralc.commands.map((command) => command.name()), 'help'];
  if (first === undefined || [...commands, '-h', '--help', '-V', '--version'].includes(first)) return args;
  const suggestion = /^\w/.test(first) && !existsSync(first) && findNearestName(first, commands);
  if (suggestion)
    ralc.error(`error: '${first}' is neither a command nor a file; did you mean \`ralc ${suggestion}\`?`);
  return ['run', ...args];
}

function defineRun(ralc: Command, actions: Actions): void {
  const command = ralc
    .command('run')
    .description('compile a script and run it (the default command)')
    .argument('<file>', 'the script, or - to read it from standard input')
    .argument('[args...]', "the script's arguments: everything after the file")
    .passThroughOptions()
    .option('-c, --code', 'treat <file> as the source text of the script')
    .option('--audit', 'write a JSON record of the run to standard error')
    .option('--pretty', 'indent the record of --audit')
    .option('--trace', 'show each external command, with its directory, status and time');
  addProgramOptions(command).action((script, args, options) => {
    if (options.pretty && !options.audit) command.error('error: --pretty needs --audit');
    actions.runScript(script, args, options);
  });
}

function defineTools(ralc: Command, actions: Actions): void {
  const createToolAction =
    (name: keyof typeof tools) =>
    async (operand: unknown, options: unknown): Promise<void> => {
      process.exitCode = await actions.loadTools()[name](operand as never, options as never);
    };

  ralc
    .command('check')
    .description('report errors and warnings in scripts, without running them')
    .argument('<files...>', 'the scripts, or - for standard input')
    .addOption(createFormatOption('the output format', ['text', 'json', 'github']))
    .option('--deny-warnings', 'exit with status 1 if there is a warning')
    .option('--hidden-shapes', 'also track values through polymorphic functions to external commands')
    .action((paths, options) => {
      process.exitCode = actions.checkScripts(paths, options);
    });

  ralc
    .command('fmt')
    .description('format scripts in place')
    .argument('[files...]', 'scripts, directories, or - for standard input (default: the working directory)')
    .option('--check', 'write nothing, list the files that would change, and fail if there is one')
    .action(async (paths, options) => {
      process.exitCode = await actions.formatScripts(paths, options);
    });

  const build = ralc
    .command('build')
    .description('compile a script into an executable or a module')
    .argument('<file>', 'the script')
    .option('-o, --output <file>', 'the output path (default: the script path without .ral)')
    .addOption(createFormatOption('an executable, an ES module or a CommonJS module', ['exe', 'esm', 'cjs']))
    .option('--standalone', 'bundle the runtime into a module instead of importing ralc/runtime')
    .option('--sea', 'embed Node in the executable, for hosts without Node')
    .option('--source-map', 'write a source map beside an executable')
    .option('--watch', 'rebuild whenever the script or one of its modules changes');
  addLinkOptions(build).action(createToolAction('runBuildCommand'));

  const bundle = ralc
    .command('bundle')
    .description('pack scripts and data files into a deploy artifact')
    .argument('<files...>', 'the scripts')
    .requiredOption('-o, --output <path>', 'a directory, NAME.tar.gz or NAME.zip')
    .option('--include <path>', 'add a data file or directory; may be repeated', appendPath);
  addLinkOptions(bundle).action(createToolAction('runBundleCommand'));

  ralc
    .command('types')
    .description("write NAME.d.ral.ts, the declarations for `import … from './NAME.ral'`")
    .argument('<files...>', 'the scripts')
    .option('--check', 'write nothing, and fail if a file is out of date')
    .action(createToolAction('runTypesCommand'));

  ralc
    .command('explain')
    .description('explain a diagnostic code or a standard library name')
    .argument('[topic]', 'such as T0057 or fold-lines; if omitted, lists all topics')
    .action(createToolAction('runExplainCommand'));

  ralc
    .command('lsp')
    .description('start the language server on standard input and output')
    // Editors pass these options by convention. The server reads `--clientProcessId` from `process.argv`
    // itself.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(actions.startLanguageServer);
}

function createFormatOption(description: string, choices: string[]): Option {
  return new Option('--format <format>', description).choices(choices).default(choices[0]);
}

function addLinkOptions(command: Command): Command {
  return addProgramOptions(command)
    .option('--minify', 'minify the output')
    .option('--native', 'fail if the addon of the libc back end is not installed')
    .option('--no-native', 'omit the addon, and use the portable back end')
    .addOption(
      new Option('--target <target>', 'the target platform (default: the host)').choices(TARGET_NAMES),
    );
}

function addProgramOptions(command: Command): Command {
  return command
    .option('--recursion-limit <n>', 'the maximum call depth (default: 1024)', parseLimit)
    .option(
      '--capabilities <files>',
      'confine the script by these comma-separated capability profiles',
      parsePaths,
    );
}

function parseLimit(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError(`Expected an integer >= 1, got '${text}'.`);
}

function appendPath(path: string, previousPaths: string[] = []): string[] {
  return [...previousPaths, path];
}

function parsePaths(text: string, previousPaths: string[] = []): string[] {
  const paths = text.split(',');
  if (paths.includes(''))
    throw new InvalidArgumentError('Expected a comma-separated list of non-empty paths.');
  return [...previousPaths, ...paths];
}
