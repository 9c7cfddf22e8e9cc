export { defineAlias, undefineAlias } from '../../features/handlers/aliases.ts';
export { sourceFile, useFile } from '../../features/modules/load.ts';
export * from './ask.ts';
export * from './events.ts';
export * from './help.ts';
export * from './screen.ts';
