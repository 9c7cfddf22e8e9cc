/** The maximum nesting depth of blocks, brackets, parentheses and prefix forms (§3.4). */
export const MAX_NESTING = 64;

/**
 * The maximum length of a chain of operators, indexes, parameters, `elsif` branches, `?` arms or pipeline
 * stages, including nested chains. Later passes, and V8, recurse once for each element.
 */
export const MAX_CHAIN = 500;

/** Error recovery stops after this many errors, each of which may cost a pass over the file. */
export const MAX_SYNTAX_ERRORS = 25;

/** The maximum depth of nested loads (§10.5). A deeper file is not linked, and its load fails at run time. */
export const MAX_LOAD_DEPTH = 100;

/** Each `source` links its own copy of a file. Copies beyond this count are loaded at run time. */
export const MAX_LINKED_SOURCES = 1000;
