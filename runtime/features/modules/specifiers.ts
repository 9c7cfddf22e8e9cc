/** Classifies the argument of `use`. */

/** Whether `specifier` names a JavaScript package, a module of Node, or a JavaScript or TypeScript file. */
export function isJavaScriptSpecifier(specifier: string): boolean {
  return /^(npm|node):|\.([cm]?[jt]s|[jt]sx)$/.test(specifier);
}

/** Whether `specifier` is neither absolute nor explicitly relative, so that it may name a package. */
export function isBareSpecifier(specifier: string): boolean {
  return /^(?!\.\.?(\/|$))[^/]/.test(specifier);
}

/** Whether the bare `specifier` has a scope or no extension, so that it is unlikely to be the path of a file. */
export function isPackageSpecifier(specifier: string): boolean {
  return isBareSpecifier(specifier) && /^@[^/]+\/|(^|\/)[^./]+$/.test(specifier);
}
