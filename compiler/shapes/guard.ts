import { parse } from 'acorn';
import { generate, GENERATOR, type Generator, type State } from 'astring';
import type * as ES from 'estree';
import {
  COMMAND_PLACEHOLDER,
  FOUND_PLACEHOLDER,
  splitTemplate,
  REJECTION_MESSAGE,
  SHAPES,
  type ShapeRule,
} from './table.ts';

const HEADER = `// Generated from compiler/shapes/table.ts by \`npm run generate\`. Do not edit.
import type { Site } from '../base/site.ts';
import type { Value } from '../values/value.ts';
`;

/** The guard's JavaScript. `SPLICING_GENERATOR` fills in the switch cases and replaces `REJECTION_MESSAGE`. */
const TEMPLATE = `
import { Failure } from '../base/failure.ts';
import { formatValue } from '../values/format.ts';
import { getKind } from '../values/value.ts';

export function guardArgv(command, args, at) {
  const argv = args.map((value) => typeof value === 'string' ? value : formatArgument(command, value, at));
  const nulIndex = argv.findIndex((argument) => argument.includes('\\0'));
  if (nulIndex < 0) return argv;
  const found = \`a NUL byte in argument \${nulIndex + 1}\`;
  throw createArgumentError(command, found, 'an argument ends at its first NUL: send such text on standard input', at);
}

function formatArgument(command, value, at) {
  const found = getKind(value);
  switch (found) {}
}

function createArgumentError(command, found, hint, at) {
  return new Failure(REJECTION_MESSAGE, at, { hint });
}
`;

/** The type annotation of each parameter and the return type of each function in `TEMPLATE`, by name. */
const TYPE_ANNOTATIONS: Readonly<Record<string, string>> = {
  command: 'string',
  found: 'string',
  hint: 'string',
  args: 'readonly Value[]',
  value: 'Value',
  at: 'Site',
  guardArgv: 'string[]',
  formatArgument: 'string',
  createArgumentError: 'Failure',
};

const PLACEHOLDER_VARIABLES: Readonly<Record<string, string>> = {
  [COMMAND_PLACEHOLDER]: 'command',
  [FOUND_PLACEHOLDER]: 'found',
};

/** Returns the unformatted TypeScript source of the runtime's argument guard. */
export function generateGuardSource(): string {
  const template = parse(TEMPLATE, { ecmaVersion: 'latest', sourceType: 'module' });
  return HEADER + generate(template, { generator: SPLICING_GENERATOR });
}

function printNode(node: ES.Node, state: State): void {
  (SPLICING_GENERATOR[node.type] as (node: ES.Node, state: State) => void)(node, state);
}

const SPLICING_GENERATOR: Generator = {
  ...GENERATOR,
  FunctionDeclaration({ id, params, body }, state) {
    const annotated = (params as ES.Identifier[]).map(({ name }) => `${name}: ${TYPE_ANNOTATIONS[name]}`);
    state.write(`function ${id!.name}(${annotated.join(', ')}): ${TYPE_ANNOTATIONS[id!.name]} `);
    printNode(body, state);
    state.write('\n');
  },
  SwitchStatement(node, state) {
    GENERATOR.SwitchStatement.call(this, { ...node, cases: SHAPES.flatMap(createSwitchCases) }, state);
  },
  Identifier(node, state) {
    if (node.name === 'REJECTION_MESSAGE') printNode(createMessageExpression(REJECTION_MESSAGE), state);
    else GENERATOR.Identifier.call(this, node, state);
  },
};

function createSwitchCases({ kinds, hint }: ShapeRule): ES.SwitchCase[] {
  const statement: ES.Statement =
    hint === undefined
      ? { type: 'ReturnStatement', argument: createCall('formatValue', [createIdentifier('value')]) }
      : {
          type: 'ThrowStatement',
          argument: createCall('createArgumentError', [
            createIdentifier('command'),
            createIdentifier('found'),
            createMessageExpression(hint),
            createIdentifier('at'),
          ]),
        };
  return kinds.map((kind, index) => ({
    type: 'SwitchCase',
    test: { type: 'Literal', value: kind },
    consequent: index === kinds.length - 1 ? [statement] : [],
  }));
}

function createMessageExpression(template: string): ES.Expression {
  return splitTemplate(template)
    .map((segment, index): ES.Expression => {
      return index % 2 === 0
        ? { type: 'Literal', value: segment }
        : createIdentifier(PLACEHOLDER_VARIABLES[segment]!);
    })
    .reduce((left, right) => ({ type: 'BinaryExpression', operator: '+', left, right }));
}

function createIdentifier(name: string): ES.Identifier {
  return { type: 'Identifier', name };
}

function createCall(name: string, args: ES.Expression[]): ES.Expression {
  return { type: 'CallExpression', callee: createIdentifier(name), arguments: args, optional: false };
}
