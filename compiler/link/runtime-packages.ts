/** The npm packages that the runtime loads on first use. The linker reads only those that a program can reach. */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import { LINEAR_REGEX } from '../../runtime/builtins/regex/declarations.ts';
import { BUILTINS } from '../../runtime/builtins/registry.ts';

type PackageUser = Pick<Builtin, 'implementation' | 'withAnnotation' | 'requiredPackage'>;

/** Returns the packages that the runtime exports for which `isUsed` is true may load. */
export function findRequiredPackages(isUsed: (runtimeName: string) => boolean): Set<string> {
  const users: PackageUser[] = [...BUILTINS.values(), LINEAR_REGEX];
  return new Set(
    users.flatMap(({ implementation, withAnnotation = implementation, requiredPackage }) =>
      requiredPackage && (isUsed(implementation) || isUsed(withAnnotation)) ? requiredPackage : [],
    ),
  );
}
