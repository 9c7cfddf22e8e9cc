/** Messages for invalid imports of JavaScript. */
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import type { ErrorFormatters } from './type-error.ts';

export interface JavaScriptErrorData {
  'unannotated-import': { specifier: string };
  'invalid-import-annotation': { specifier: string };
  'missing-export': { specifier: string; name: string; exportNames: readonly string[] };
}

const MAX_LISTED_EXPORTS = 12;

export const JAVASCRIPT_FORMATTERS: ErrorFormatters<keyof JavaScriptErrorData> = {
  'unannotated-import': ({ specifier }) => ({
    code: 'T0172',
    message: `'${specifier}' is JavaScript, so it needs an annotation, which gives the type of each export`,
    note: 'the `use` must be the last step of the annotated `let`, outside `try` and `?`',
    hint: `write \`let [name: name]: [name: {String -> String}] = use '${specifier}'\``,
  }),
  'invalid-import-annotation': ({ specifier }) => ({
    code: 'T0172',
    message: `the annotation of '${specifier}' must be a record or a function`,
    hint: 'a record lists exports, as in `[default: String]`, and a function is the default export',
  }),
  'missing-export': ({ specifier, name, exportNames }) => ({
    code: 'T0173',
    message: `'${specifier}' has no ${name === 'default' ? 'default export' : `export \`${name}\``}`,
    hint: suggestExport(name, exportNames),
  }),
};

function suggestExport(name: string, exportNames: readonly string[]): string {
  const nearest = findNearestName(name, exportNames);
  if (nearest !== undefined) return `did you mean \`${nearest}\`?`;
  if (exportNames.length === 0) return 'it exports nothing';
  const listed = exportNames.slice(0, MAX_LISTED_EXPORTS).map((exported) => `\`${exported}\``);
  return `it exports ${listed.join(', ')}${exportNames.length > listed.length ? ', …' : ''}`;
}
