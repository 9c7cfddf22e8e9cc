import type { SignatureHelp } from 'vscode-languageserver';
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import { BUILTINS } from '../../runtime/builtins/registry.ts';
import type { Binder, Value } from '../check/core.ts';
import { parseBuiltinScheme, type Type } from '../check/index.ts';
import { findEnclosingNodes, listNodes, type Node } from '../check/tree.ts';
import { TypePrinter } from '../check/types/show.ts';
import { resolveTerm } from '../check/types/type.ts';
import { uncurryType } from '../check/types/view.ts';
import { getSourceText } from '../syntax/diagnostic.ts';
import { findCursorTarget } from './cursor-target.ts';
import { toMarkdown, describeBuiltin } from './descriptions.ts';
import { createNameIndex } from './name-index.ts';
import { analyzeWithEdit, type Analysis } from './workspace.ts';

interface Callee {
  readonly name: string;
  readonly type: Type;
  readonly parameterNames: readonly string[];
  readonly doc: string | undefined;
}

/** Returns the signature of the innermost call that has an argument at `offset`. */
export function getSignatureHelp(original: Analysis, offset: number): SignatureHelp | undefined {
  const { text } = original.file;
  // A placeholder stands for the argument that is about to be typed, so that the call's span includes it.
  const needsPlaceholder = /[ \t]/.test(text.charAt(offset - 1)) && /^[\s;|}]?$/.test(text.charAt(offset));
  const analysis = needsPlaceholder ? analyzeWithEdit(original, offset, offset, '_') : original;
  const argumentOffset = needsPlaceholder || /[ \t]/.test(text.charAt(offset - 1)) ? offset : offset - 1;

  for (const node of findEnclosingNodes(analysis.checked.program.entry, argumentOffset).reverse()) {
    // The statements in a block are not arguments of the call that receives the block.
    if (node.kind === 'sequence') return undefined;
    const args = node.kind === 'call' ? node.args : node.kind === 'load' ? [node.path] : [];
    const index = args.findIndex(({ span }) => span.start <= argumentOffset && argumentOffset < span.end);
    const callee = index < 0 ? undefined : findCallee(analysis, node);
    if (callee) return createSignatureHelp(callee, index);
  }
  return undefined;
}

function findCallee(analysis: Analysis, node: Node): Callee | undefined {
  if (node.kind === 'load') return createBuiltinCallee(BUILTINS.get(node.form)!);
  if (node.kind !== 'call') return undefined;
  return node.callee.kind === 'builtin'
    ? createBuiltinCallee(node.callee.builtin)
    : findUserCallee(analysis, node.callee);
}

function createBuiltinCallee(builtin: Builtin): Callee {
  const { name, doc } = describeBuiltin(builtin);
  return { name, doc, type: parseBuiltinScheme(builtin), parameterNames: builtin.parameters };
}

function findUserCallee(analysis: Analysis, callee: Value): Callee | undefined {
  if (callee.kind !== 'variable' && callee.kind !== 'index') return undefined;
  const { checked } = analysis;
  const { binder } = findCursorTarget(analysis, (callee.kind === 'index' ? callee.key : callee).span.start);
  const name = getSourceText(callee.span);
  if (binder && (callee.kind === 'variable' || callee.key.kind === 'literal')) {
    const parameterNames = getParameterNames(analysis, binder);
    return { name, type: checked.getBinderType(binder), parameterNames, doc: binder.doc };
  }
  if (callee.kind !== 'index') return undefined;
  return { name, type: checked.getIndexType(callee), parameterNames: [], doc: undefined };
}

/** Returns the parameters as written, if `binder` is bound to a function literal. */
function getParameterNames({ checked }: Analysis, { span }: Binder): string[] {
  const module = createNameIndex(checked.program).modules.find(({ file }) => file === span.file);
  const definition = (module ? listNodes(module.body) : [])
    .filter((node) => node.kind === 'definition')
    .find(({ binder }) => binder.span.start === span.start);
  return (
    definition?.thunk.parameters.map((pattern) => getSourceText(pattern.span).replace(/\s+/g, ' ')) ?? []
  );
}

function createSignatureHelp(
  { name, type, parameterNames, doc }: Callee,
  argumentIndex: number,
): SignatureHelp | undefined {
  const thunk = resolveTerm(type);
  if (thunk.kind !== 'Thunk') return undefined;
  const [parameterTypes, body] = uncurryType(thunk.parts[0]);
  if (argumentIndex >= parameterTypes.length) return undefined;
  const printer = new TypePrinter();
  // A client finds a parameter by searching for its label, so each unnamed one has a number.
  const labels = parameterTypes.map((parameterType, index) => {
    const parameterName = parameterNames[index] ?? '_';
    return `(${parameterName === '_' ? `_${index + 1}` : parameterName}: ${printer.show(parameterType)})`;
  });
  return {
    signatures: [
      {
        label: [name, ...labels, '->', printer.show(body)].join(' '),
        documentation: doc === undefined ? undefined : toMarkdown(doc),
        parameters: labels.map((label) => ({ label })),
      },
    ],
    activeSignature: 0,
    activeParameter: argumentIndex,
  };
}
