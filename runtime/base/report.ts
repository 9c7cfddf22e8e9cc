import { formatPosition, getLineIndex, getLineStarts, type Span } from './site.ts';

export interface Label {
  readonly span: Span;
  readonly text?: string | undefined;
}

/** A diagnostic to render: a compile error, a warning or a run-time failure. */
export interface Report {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly span?: Span | undefined;
  /** A short text beside the underline. */
  readonly label?: string | undefined;
  /** Related source locations. */
  readonly related?: readonly Label[] | undefined;
  /** Why the rule applies here. */
  readonly note?: string | undefined;
  /** How to fix the error. */
  readonly hint?: string | undefined;
}

type StyleFormatter = (style: string, text: string) => string;

const BOLD = '1';
const GUTTER_STYLE = '1;34';
const STYLE_BY_SEVERITY = { error: '1;31', warning: '1;33' };
/** An excerpt shows at most this many UTF-16 units on each side of the start of its span. */
const CONTEXT_WIDTH = 120;

export function renderReport(report: Report, useColor: boolean): string {
  const applyStyle: StyleFormatter = (style, text) => (useColor ? `\x1b[${style}m${text}\x1b[0m` : text);
  const accentStyle = STYLE_BY_SEVERITY[report.severity];
  const lines = [
    applyStyle(accentStyle, `${report.severity}[${report.code}]`) + applyStyle(BOLD, `: ${report.message}`),
  ];
  if (report.span)
    lines.push(renderExcerpt({ span: report.span, text: report.label }, accentStyle, applyStyle));
  for (const label of report.related ?? []) lines.push(renderExcerpt(label, GUTTER_STYLE, applyStyle));
  for (const kind of ['note', 'hint'] as const) {
    const text = report[kind];
    if (text) lines.push(`  ${applyStyle(BOLD, `${kind}:`)} ${text.replaceAll('\n', '\n        ')}`);
  }
  return `${lines.join('\n')}\n`;
}

function renderExcerpt({ span, text }: Label, accentStyle: string, applyStyle: StyleFormatter): string {
  const { file, start, end } = span;
  const starts = getLineStarts(file);
  const index = getLineIndex(file, start);
  const line = index + 1;
  const excerptStart = Math.max(starts[index]!, start - CONTEXT_WIDTH);
  const excerptEnd = Math.min((starts[index + 1] ?? file.text.length + 1) - 1, start + CONTEXT_WIDTH);
  const indent = file.text.slice(excerptStart, start).replace(/[^\t]/gu, ' ');
  const underline = '^'.repeat([...file.text.slice(start, Math.min(end, excerptEnd))].length || 1);
  const margin = ' '.repeat(String(line).length);
  return [
    `${margin} ${applyStyle(GUTTER_STYLE, '-->')} ${formatPosition(span)}`,
    `${applyStyle(GUTTER_STYLE, ` ${line} |`)} ${file.text.slice(excerptStart, excerptEnd)}`,
    `${applyStyle(GUTTER_STYLE, ` ${margin} |`)} ${indent}${applyStyle(accentStyle, text ? `${underline} ${text}` : underline)}`,
  ].join('\n');
}
