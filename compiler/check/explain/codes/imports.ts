import type { Chapter } from '../entry.ts';

const PLATFORM_IMPORT = "let os: [platform: {String}] = use 'node:os'";

export const IMPORTS: Chapter = {
  title: 'Packages and JavaScript',
  entries: [
    {
      code: 'T0170',
      title: 'A package or a JavaScript module is not found',
      explanation:
        'A package is looked for in the `node_modules` directories above the file that uses it, and must ' +
        'export the path that follows its name. A name with a scope or without an extension is a package, ' +
        'unless such a file exists: start the path with `./` if the file exists only at run time.',
      invalidExample: ["let os: [platform: {String}] = use 'npm:uninstalled-package'"],
      fixedExample: [PLATFORM_IMPORT],
    },
    {
      code: 'T0171',
      title: 'A module cannot be imported this way',
      explanation:
        'A JavaScript package is written `npm:NAME`, and a package of ral code without a prefix. Only `use` ' +
        'imports JavaScript, and only in a file that is compiled with the script. The module must have no ' +
        'syntax error.',
      invalidExample: ["source 'node:os'"],
      fixedExample: [PLATFORM_IMPORT],
    },
    {
      code: 'T0172',
      title: 'A JavaScript module needs an annotation',
      explanation:
        'The annotation gives each function its arity, and is what its results are validated against. It is ' +
        'a record of the exports that the script uses, or the function type of the default export.',
      invalidExample: ["let os = use 'node:os'"],
      fixedExample: [PLATFORM_IMPORT],
    },
    {
      code: 'T0173',
      title: 'A JavaScript module has no such export',
      explanation:
        'A field of the annotation has the exact name of an export, and the pattern may bind it to another ' +
        'name. A field with a default or an `Option` type may be absent. The exports that a CommonJS module ' +
        'computes are checked when it is loaded.',
      invalidExample: ["let os: [platfrom: {String}] = use 'node:os'"],
      fixedExample: [PLATFORM_IMPORT],
    },
  ],
};
