import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import { BUILTINS, ECHO } from '../../runtime/builtins/registry.ts';
import { showType } from '../check/index.ts';
import { AMBIENT_NAMES } from '../check/resolve/names.ts';
import { findNameEnd, isName, isNameCharacter, quoteString, RESERVED_WORDS } from '../syntax/words.ts';
import {
  toMarkdown,
  describeAmbient,
  describeBinder,
  describeBuiltin,
  type NameDescription,
} from './descriptions.ts';
import { toRange } from './positions.ts';
import { getVisibleBinders } from './visible-binders.ts';
import { analyzeWithEdit, type Analysis } from './workspace.ts';

// These match the part of the line that precedes the word at the cursor.
const BEFORE_FIELD = /\$([A-Za-z_][\w-]*)((?:\[[\w-]+\])*)\[$/;
const BEFORE_VARIABLE = /\$\(?$/;
const BEFORE_HEAD = /(?:^|[;|{]|\s[?=])\s*$/;

type Candidate = NameDescription & { readonly kind: CompletionItemKind };

export function getCompletions(analysis: Analysis, offset: number): CompletionItem[] {
  const { file } = analysis;
  let start = offset;
  while (isNameCharacter(file.text.charCodeAt(start - 1))) start--;
  const end = Math.max(offset, findNameEnd(file.text, start));
  const linePrefix = file.text.slice(file.text.lastIndexOf('\n', offset - 1) + 1, start);

  // The incomplete word is replaced first, so that the statement parses and type inference ignores the word.
  let candidates: Candidate[] = [];
  const field = BEFORE_FIELD.exec(linePrefix);
  if (field) {
    const keys = field[2]!.match(/[\w-]+/g) ?? [];
    candidates = getFieldCandidates(
      analyzeWithEdit(analysis, start - 1, end + Number(file.text[end] === ']'), ''),
      start - 2,
      field[1]!,
      keys,
    );
  } else if (BEFORE_VARIABLE.test(linePrefix)) {
    candidates = [
      ...getNameCandidates(analyzeWithEdit(analysis, start, end, '_'), start),
      ...AMBIENT_NAMES.map(createAmbientCandidate),
    ];
  } else if (BEFORE_HEAD.test(linePrefix) && !/^\s*#/.test(linePrefix)) {
    candidates = [
      ...getNameCandidates(analyzeWithEdit(analysis, start, end, '_'), start),
      ...getCommandCandidates(),
    ];
  }

  const range = toRange({ file, start, end });
  return candidates.map(({ name, kind, type, doc }) => ({
    label: name,
    kind,
    detail: type,
    documentation: doc === undefined ? undefined : toMarkdown(doc),
    textEdit: { range, newText: isName(name) ? name : quoteString(name) },
  }));
}

function getFieldCandidates(
  { checked }: Analysis,
  offset: number,
  name: string,
  keys: string[],
): Candidate[] {
  const binder = getVisibleBinders(checked.program.entry, offset).get(name);
  if (!binder) return [];
  const members = keys.length === 0 ? checked.getBoundModule(binder)?.bindings : undefined;
  const docs = new Map(members?.map((member) => [member.name, member.doc]));
  return [...checked.getKnownFields(binder, keys)].map(([key, type]) => ({
    name: key,
    kind: CompletionItemKind.Field,
    type: showType(type),
    doc: docs.get(key),
  }));
}

function getNameCandidates({ checked }: Analysis, offset: number): Candidate[] {
  const visibleBinders = getVisibleBinders(checked.program.entry, offset);
  const builtins = [...BUILTINS.values()].filter(({ name }) => !visibleBinders.has(name));
  return [
    ...[...visibleBinders.values()].map((binder) => ({
      ...describeBinder(checked, binder),
      kind: CompletionItemKind.Variable,
    })),
    ...builtins.map((builtin) => ({ ...describeBuiltin(builtin), kind: CompletionItemKind.Function })),
  ];
}

function createAmbientCandidate(name: (typeof AMBIENT_NAMES)[number]): Candidate {
  return { ...describeAmbient(name), kind: CompletionItemKind.Constant };
}

function getCommandCandidates(): Candidate[] {
  const keywords = [...RESERVED_WORDS].map((name) => ({
    name,
    type: undefined,
    kind: CompletionItemKind.Keyword,
  }));
  return [{ ...describeBuiltin(ECHO), kind: CompletionItemKind.Function }, ...keywords];
}
