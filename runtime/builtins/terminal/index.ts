export * from './password.ts';
export * from './questions.ts';
export * from './spinner.ts';
export * from './warn.ts';
