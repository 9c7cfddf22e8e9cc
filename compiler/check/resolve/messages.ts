/** The diagnostics of name resolution. */
import { createReplacementFix, getSourceText, type Diagnostic, type Span } from '../../syntax/diagnostic.ts';
import type * as Ast from '../../syntax/ast.ts';
import { createSyntaxError, type SyntaxErrorDetails } from '../../syntax/errors.ts';
import { quoteString } from '../../syntax/words.ts';
import type { Binder } from '../core.ts';
import { isEcho } from '../nodes.ts';
import { describeLaterName } from './later-edition.ts';

function createError(code: string, span: Span, details: SyntaxErrorDetails): Diagnostic {
  return { severity: 'error', code, span, ...details };
}

function createWarning(code: string, span: Span, details: SyntaxErrorDetails): Diagnostic {
  return { severity: 'warning', code, span, ...details };
}

export function createControlFormAsValueError({ name, span }: Ast.Variable): Diagnostic {
  return createError('T0040', span, {
    message: `\`${name}\` is a control form, not a value`,
    hint: `write \`${name}\` at the start of a command. To pass it around, wrap that command in a function`,
  });
}

export function createHandlerAsValueError({ name, span }: Ast.Variable): Diagnostic {
  return createError(isEcho(name) ? 'T0042' : 'T0041', span, {
    message: `\`${name}\` is ${isEcho(name) ? 'a command' : 'an alias or a handler'}, not a value`,
    note: 'it takes an argument list, so it is valid only at the start of a command',
    hint: `wrap it in a function: \`{ |x| ${name} $x }\``,
  });
}

export function createUnboundVariableError(
  variable: Ast.Variable,
  nearest: string | undefined,
  boundPrefix: string | undefined,
): Diagnostic {
  const { name, span } = variable;
  const details = {
    message: `undefined variable \`$${name}\``,
    label: 'not bound in this scope',
    note: describeLaterName(name),
  };
  const createErrorWithFix = (hint: string, replacement: string): Diagnostic =>
    createError('T0100', span, { ...details, hint, fix: createReplacementFix(span, replacement) });
  const isDelimited = span.file.text[span.start + 1] === '(';
  if (nearest !== undefined && nearest !== boundPrefix) {
    return createErrorWithFix(`did you mean \`$${nearest}\`?`, isDelimited ? `$(${nearest})` : `$${nearest}`);
  }
  if (boundPrefix !== undefined) {
    const rest = name.slice(boundPrefix.length + 1);
    const hint = `a hyphen is part of a name: write \`"$(${boundPrefix})-${rest}"\` in text, and \`$${boundPrefix} - …\` to subtract`;
    return createError('T0100', span, { ...details, hint });
  }
  if (/^[A-Z][A-Z\d_]+$/.test(name)) {
    const replacement = name === 'PWD' ? '!{cwd}' : `$ENV[${name}]`;
    return createErrorWithFix(
      `environment variables are not bindings: write \`${replacement}\``,
      replacement,
    );
  }
  const hint = isDelimited
    ? `\`$(…)\` delimits a variable name in ral. To use a command's output, write \`!{${name}}\``
    : `bind it first, with \`let ${name} = …\`. For a literal \`$\`, use single quotes or \`\\$\``;
  return createError('T0100', span, { ...details, hint });
}

export function createUseBeforeBindingError(statement: Span, block: Binder, value: Binder): Diagnostic {
  return createError('T0101', statement, {
    message: `\`${block.name}\` is used before \`${value.name}\`, which it needs, is bound`,
    related: [{ span: value.span, text: 'bound only here' }],
    note: 'a block may refer to a later block, but every variable that they read must be bound before either is used',
    hint: `bind \`${value.name}\` above this statement`,
  });
}

export function createScriptWithoutFileError(span: Span): Diagnostic {
  return createSyntaxError(span, {
    message: '`$SCRIPT` is the path of a script file, and this program has none',
    hint: 'save the program in a file, or use `$CWD`',
  });
}

export function createNumeralSpellingWarning({ text, span }: Ast.Word, value: bigint | number): Diagnostic {
  const replacement = quoteString(text);
  return createWarning('W0100', span, {
    message: `\`${text}\` is the number ${value} here, so its spelling is lost`,
    hint: `write ${replacement} to keep the text`,
    fix: { title: 'Quote the word', span, replacement },
  });
}

export function createDuplicateKeyWarning(key: string, span: Span, earlier: Span): Diagnostic {
  return createWarning('W0101', span, {
    message: `duplicate key '${key}'`,
    label: 'this entry takes precedence',
    related: [{ span: earlier, text: 'this entry is ignored' }],
    hint: 'remove one of them',
  });
}

export function createForeignSyntaxWarning(span: Span, details: SyntaxErrorDetails): Diagnostic {
  return createWarning('W0102', span, details);
}

/** `isEquivalent` is false if the text has a modifier, such as `:-default`, that `replacement` lacks. */
export function createBracedNameError(span: Span, replacement: string, isEquivalent: boolean): Diagnostic {
  return createError('T0140', span, {
    message: `\`${getSourceText(span)}\` is plain text in ral, so no value is inserted`,
    hint: `write \`${replacement}\`, or \`\\$\` to keep the text`,
    fix: isEquivalent ? createReplacementFix(span, replacement) : undefined,
  });
}

export function createNearNameWarning({ text, span }: Ast.Word, nearName: string): Diagnostic {
  return createWarning('W0107', span, {
    message: `\`${text}\` is not bound, so it is run as a program; did you mean \`${nearName}\`?`,
    hint: `if the program is meant, write \`^${text}\``,
    fix: createReplacementFix(span, nearName),
  });
}

export function createMissingModuleWarning(span: Span, path: string): Diagnostic {
  return createWarning('W0108', span, {
    message: `cannot read '${path}', so it is not checked, and is looked for only when this runs`,
    note: 'a relative path starts from the directory of this file',
    hint: 'correct the path; if the file exists only at run time, bind the path with `let` and pass the variable',
  });
}

export function createUnexpandedPathWarning(source: Span, use: Span, prefix: string): Diagnostic {
  const replacement = `!{expand-home ${source.file.text.slice(source.start, source.end)}}`;
  return createWarning('W0105', source, {
    message: `\`${prefix}\` is not expanded here, and the value is used as a path`,
    related: [{ span: use, text: 'a path that is not a literal is used unchanged' }],
    hint: `write \`${replacement}\`, or start the path with \`./\` if the file has that name`,
    fix: createReplacementFix(source, replacement),
  });
}
