import { expect, test } from 'vitest';
import { hasSameStatements } from '../../../compiler/format/same-tree.ts';
import { parseFile } from '../../../compiler/syntax/parse.ts';

const { statements } = parseFile({ path: 'a.ral', text: '## One.\nlet a = 1\necho $a b\n' });

test.each([
  ['other spacing', '## One.\nlet  a  =  1; echo $a   b # Two.', true],
  ['another word', '## One.\nlet a = 1\necho $a c\n', false],
  ['another doc comment', '## Two.\nlet a = 1\necho $a b\n', false],
  ['a missing statement', '## One.\nlet a = 1\n', false],
  ['an extra statement', '## One.\nlet a = 1\necho $a b\nls\n', false],
  ['a syntax error', '## One.\nlet a = 1\necho $a b\n}', false],
])('a file with %s', (_, text, expected) => {
  expect(hasSameStatements({ path: 'a.ral', text }, statements)).toBe(expected);
});
