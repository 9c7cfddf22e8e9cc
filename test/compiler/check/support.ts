import { expect, test } from 'vitest';
import { typeCheckFile, showType } from '../../../compiler/check/index.ts';

/** Checks the program `text`. `modules` maps each module path to its source. */
export function checkSource(text: string, { modules = {}, ...options } = {}) {
  const files = new Map(Object.entries(modules).map(([path, text]) => [path, { path, text }]));
  return typeCheckFile({ path: 'main.ral', text }, { readModule: (_, path) => files.get(path), ...options });
}

export function getDiagnosticCodes(text: string, options = {}) {
  return checkSource(text, options)
    .diagnostics.map(({ code }) => code)
    .join(' ');
}

/** Defines a test for each row: a program, and the codes of all its diagnostics in order. */
export function testDiagnosticCodes(rows: [source: string, codes: string][], options = {}) {
  test.each(rows)('%s  ⇒  %s', (source, codes) => expect(getDiagnosticCodes(source, options)).toBe(codes));
}

export function testAccepted(sources: string[], options = {}) {
  test.each(sources)('accepts %s', (source) => expect(getDiagnosticCodes(source, options)).toBe(''));
}

/** Defines a test for each row: a well-typed program, and the type of its top-level `x`. */
export function testTypeOfX(rows: [source: string, type: string][], options = {}) {
  test.each(rows)('%s  :  %s', (source, type) => {
    const checked = checkSource(source, { isImported: true, ...options });
    expect(checked.diagnostics.map(({ message }) => message)).toEqual([]);
    const binder = checked.program.entry.bindings.find(({ name }) => name === 'x');
    expect(showType(checked.getBinderType(binder))).toBe(type);
  });
}

export function getSpanText({ span: { file, start, end } }) {
  return file.text.slice(start, end);
}
