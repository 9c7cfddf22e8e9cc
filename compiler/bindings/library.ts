import { isCommandPath } from '../../runtime/base/command-path.ts';
import type { TypeCheckResult } from '../check/index.ts';
import { isEcho } from '../check/nodes.ts';
import { listMockableNames, listUnmockableNames } from '../check/overridable-calls.ts';
import { UNIT, type Type } from '../check/types/type.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import type { Unit } from '../emit/unit.ts';
import { findNamingErrors, listPublicBindings, type Binding } from './bindings.ts';
import { Constraints } from './constraints.ts';
import { toHostType, type FunctionHostType } from './host-type.ts';

/** The JavaScript interface of a ral file. */
export interface Library {
  readonly bindings: readonly Binding[];
  /** The type of the script's last statement. */
  readonly value: Type;
  /** Whether the script may exit before it has computed its value and all its bindings. */
  readonly mayExit: boolean;
  readonly constraints: Constraints;
  readonly unmockableNames: readonly string[];
  readonly mockableNames: readonly string[];
  /** False if it loads a file at run time or computes the name of a program. */
  readonly isCommandListComplete: boolean;
}

export function describeLibrary(
  checked: TypeCheckResult,
  unit: Unit,
): { library: Library; diagnostics: Diagnostic[] } {
  const bindings = listPublicBindings(checked, unit);
  const mayExit = unit.features.has('loader') || unit.features.has('exit');
  const commandNames = unit.commands.filter((name) => !isEcho(name) && !isCommandPath(name));
  return {
    library: {
      bindings,
      value: getScriptValueType(checked),
      mayExit,
      constraints: new Constraints(checked.findVariableUses()),
      unmockableNames: listUnmockableNames(checked.program),
      mockableNames: [...new Set([...commandNames, ...listMockableNames(checked.program)])].sort(),
      isCommandListComplete: !unit.features.has('loader') && unit.computedCommands.length === 0,
    },
    diagnostics: [...findNamingErrors(bindings), ...unit.warnings],
  };
}

/** A script's output is never captured, so the result type is Unit if it ends in a command. */
function getScriptValueType({ resultType }: TypeCheckResult): Type {
  const { parameters, result } = toHostType(resultType) as FunctionHostType;
  if (parameters.length > 0) return resultType;
  return result === 'stdout' ? UNIT : result;
}
