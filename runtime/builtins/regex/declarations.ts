import type { Topic } from '../builtin.ts';

export const REGEX: Topic = {
  title: 'Regular expressions',
  builtins: [
    {
      name: 're-match',
      parameters: ['pat', 's'],
      regexParameter: 'pat',
      type: 'String -> String -> Bool',
      summary: 'Whether the pattern matches anywhere in the text.',
      details:
        "Patterns are in the dialect of Rust's `regex` crate: Unicode classes, inline flags such as `(?i)`, and no look-around or backreferences. `\\p{…}` supports categories, scripts and binary properties, but not the age or break properties. An invalid pattern fails.",
      implementation: 'reMatch',
      effect: 'pure',
      status: 'bool',
    },
    {
      name: 're-find-match',
      parameters: ['pat', 's'],
      regexParameter: 'pat',
      type: 'String -> String -> String',
      summary: 'The full text of the first match.',
      details: 'Fails if there is none.',
      implementation: 'reFindMatch',
      effect: 'pure',
    },
    {
      name: 're-find-matches',
      parameters: ['pat', 's'],
      regexParameter: 'pat',
      type: 'String -> String -> [String]',
      summary: 'The full text of every match.',
      details: 'An empty match adjacent to the previous match is skipped, here and below.',
      implementation: 'reFindMatches',
      effect: 'pure',
    },
    {
      name: 're-find-groups',
      parameters: ['pat', 's'],
      type: 'String -> String -> [String]',
      summary: 'The text of each group of the first match.',
      details:
        'Starts with group 1, and omits the full match. A group that did not match is empty. Fails if there is no match.',
      example: [
        "let [major, minor] = re-find-groups '(\\d+)\\.(\\d+)' 'node v20.19'",
        'echo $major $minor',
        '#> 20 19',
      ],
      implementation: 'reFindGroups',
      effect: 'pure',
      regexParameter: 'pat',
      overridable: true,
    },
    {
      name: 're-split',
      parameters: ['pat', 's'],
      regexParameter: 'pat',
      type: 'String -> String -> [String]',
      summary: 'The substrings between matches.',
      details: 'Keeps empty substrings, and omits captured groups.',
      implementation: 'reSplit',
      effect: 'pure',
    },
    {
      name: 're-replace',
      parameters: ['pat', 'repl', 's'],
      regexParameter: 'pat',
      type: 'String -> String -> String -> String',
      summary: 'The text with its single match replaced.',
      details:
        'Fails unless there is exactly one. In `repl`, `$1`, `$name` and `${name}` refer to groups, and `$$` is a dollar sign; a group that did not match is empty, and an unknown group fails. Write `${1}0` for group 1 followed by a zero.',
      implementation: 'reReplace',
      effect: 'pure',
      expandsGroupReferences: true,
    },
    {
      name: 're-replace-all',
      parameters: ['pat', 'repl', 's'],
      regexParameter: 'pat',
      type: 'String -> String -> String -> String',
      summary: 'The text with every match replaced.',
      details: '`repl` is as for `re-replace`. With no match the text is unchanged.',
      implementation: 'reReplaceAll',
      effect: 'pure',
      expandsGroupReferences: true,
    },
    {
      name: 're-escape',
      parameters: ['s'],
      type: 'String -> String',
      summary: 'A pattern that matches the text literally.',
      details:
        'It is also valid inside `[…]` and under the flag `x`. It is not for `repl`, where only `$` is special.',
      example: ["echo !{re-escape '1.2+3'}", '#> 1\\.2\\+3'],
      implementation: 'reEscape',
      effect: 'pure',
      overridable: true,
    },
  ],
};

/** The engine for the patterns that are not translated at compile time. It is as large as the runtime. */
export const LINEAR_REGEX = { implementation: 'enableLinearRegex', requiredPackage: 're2js' };
