export { printLibraryDeclarations } from './declarations.ts';
export { emitLibraryEpilogue, type LibrarySettings } from './epilogue.ts';
export { describeLibrary, type Library } from './library.ts';
