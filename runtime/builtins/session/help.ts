import { printText } from '../../io/echo.ts';
import { resolveCommand } from '../../process/resolve-command.ts';
import type { Site } from '../../base/site.ts';
import { tryStat } from '../../os/file-status.ts';
import type { Context } from '../../core/context.ts';
import { findNamedFrame } from '../../features/handlers/handlers.ts';
import { compareStrings } from '../../values/strings.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import type { Description } from '../builtin.ts';
import { BUILTINS, ECHO } from '../registry.ts';

export function help(cx: Context, at: Site): null {
  const descriptions = listDescriptions();
  const lines = [
    'Builtins:',
    ...descriptions.filter((entry) => !isPrelude(entry)).map(formatSummaryLine),
    '',
    'Prelude:',
    ...descriptions.filter(isPrelude).map(formatSummaryLine),
    '',
    'Use `explain <name>` for the type and details of one name.',
  ];
  return printText(cx, `${lines.join('\n')}\n`, at);
}

export function explain(cx: Context, name: Value, at: Site): null {
  return printText(cx, `${formatExplanation(cx, formatValue(name)).join('\n')}\n`, at);
}

function formatExplanation(cx: Context, name: string): string[] {
  const descriptions = listDescriptions();
  const description = descriptions.find((entry) => entry.name === name);
  if (description) {
    const { summary, details, type } = description;
    const origin = isPrelude(description) ? 'prelude' : 'builtin';
    const lines = [`${name}: ${summary}`, ...(details ? [details] : []), type, `${name}: ${origin}`];
    return [...lines.map((line) => `  ${line}`), ''];
  }
  const location = locateCommand(cx, name);
  if (location) return [`explain: ${name}: ${location}`];
  const matches = findMatchingEntries(descriptions, name);
  return matches.length > 0 ? matches.map(formatSummaryLine) : [`explain: ${name}: not found`];
}

/** Uses a JavaScript regex: the names are short and ASCII, so neither dialect nor backtracking matters. */
function findMatchingEntries(entries: readonly Description[], pattern: string): Description[] {
  try {
    const expression = new RegExp(pattern, 'i');
    return entries.filter(({ name }) => expression.test(name));
  } catch {
    return [];
  }
}

function locateCommand(cx: Context, name: string): string | undefined {
  const frame = findNamedFrame(cx, name);
  if (frame) return frame.isAlias ? 'alias' : 'handler';
  const { file } = resolveCommand(cx, name);
  return file && tryStat(file)?.isFile() ? file : undefined;
}

function listDescriptions(): Description[] {
  return [ECHO, ...BUILTINS.values()].sort((a, b) => compareStrings(a.name, b.name));
}

function isPrelude({ name }: Description): boolean {
  return BUILTINS.get(name)?.prelude === true;
}

function formatSummaryLine({ name, summary }: Description): string {
  return `  ${name} — ${summary}`;
}
