/** The text of `ralc explain`. */
import type { Description } from '../../../runtime/builtins/builtin.ts';
import { BUILTINS, ECHO, TOPICS } from '../../../runtime/builtins/registry.ts';
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import { AMBIENT_DESCRIPTIONS } from './ambients.ts';
import { CHAPTERS } from './codes/index.ts';
import type { Entry } from './entry.ts';
import { FORMS } from './forms.ts';

const LINE = /(.{1,80}|\S+)(?: +|$)/g;

/** Explains a diagnostic code, a keyword or a name of the standard environment. */
export function explainTopic(topic: string): string | undefined {
  const entry = listEntries().find(({ code }) => code === topic.toUpperCase());
  if (entry) return explainCode(entry);
  const form = FORMS.find(({ name }) => name === topic);
  if (form) return joinParagraphs([form.usage, wrapText(form.summary).join('\n')]);
  const description = listDescriptions().find(({ name }) => name === topic.replace(/^\$/, ''));
  return description && explainName(description);
}

export function findNearestTopic(topic: string): string | undefined {
  return findNearestName(
    topic,
    listDescriptions().map(({ name }) => name),
  );
}

/** Returns the list of all topics. */
export function formatTopicIndex(): string {
  const codes = CHAPTERS.map(({ title, entries }) =>
    formatSection(
      title,
      entries.map((entry) => `${entry.code}  ${entry.title}`),
    ),
  );
  const formatNameSection = (title: string, members: readonly { readonly name: string }[]): string =>
    formatSection(title, wrapText(members.map(({ name }) => name).join(' ')));
  return joinParagraphs([
    ...codes,
    formatNameSection('Keywords', FORMS),
    formatNameSection('Always in scope', [ECHO, ...AMBIENT_DESCRIPTIONS.values()]),
    ...TOPICS.map(({ title, builtins }) => formatNameSection(title, builtins)),
  ]);
}

function listEntries(): Entry[] {
  return CHAPTERS.flatMap((chapter) => chapter.entries);
}

function listDescriptions(): Description[] {
  return [ECHO, ...BUILTINS.values(), ...AMBIENT_DESCRIPTIONS.values()];
}

function explainCode({ code, title, explanation, invalidExample, fixedExample, command }: Entry): string {
  return joinParagraphs([
    `${code}: ${title}`,
    wrapText(explanation).join('\n'),
    formatSection(command ? `Invalid, as \`${command}\` reports` : 'Invalid', invalidExample),
    formatSection('Fixed', fixedExample),
  ]);
}

function explainName({ name, parameters, type, summary, details = '' }: Description): string {
  return joinParagraphs([
    `${[name, ...parameters].join(' ')} : ${type}`,
    wrapText(`${summary} ${details}`.trim()).join('\n'),
  ]);
}

function wrapText(text: string): string[] {
  return [...text.matchAll(LINE)].map(([line]) => line.trimEnd());
}

function formatSection(title: string, lines: readonly string[]): string {
  return [`${title}:`, ...lines.map((line) => `    ${line}`)].join('\n');
}

function joinParagraphs(texts: readonly string[]): string {
  return `${texts.join('\n\n')}\n`;
}
