/** The traits of the runtime functions that implement syntax. Those of a builtin are in its declaration. */
import type * as ir from './ir.ts';

export const PRIMITIVE_TRAITS: Partial<Record<ir.RuntimeName, ir.PrimitiveTraits>> = {
  // Values and patterns.
  expectBool: { result: 'Bool', intrinsic: 'assert-kind' },
  expectInt: { result: 'Int', integerBound: 'arguments' },
  formatInterpolation: { result: 'String', intrinsic: 'format' },
  formatValue: { result: 'String', intrinsic: 'format' },
  negateNumber: { intrinsic: 'negate', integerBound: 'arguments' },
  matchList: { integerBound: 'arguments' },
  getListItem: { integerBound: 'arguments' },
  sliceListFrom: { integerBound: 'arguments' },
  getPatternField: { integerBound: 'arguments' },
  mergeMaps: { integerBound: 'arguments' },

  // `$STATUS` and the other ambient variables.
  setStatusFromBool: { intrinsic: 'record-status', integerBound: 'arguments' },
  setStatusFromResult: { integerBound: 'arguments' },
  getAmbientArgs: { unrepeatableReason: 'reads $ARGS' },
  getAmbientStatus: { unrepeatableReason: 'reads $STATUS' },
  getAmbientNproc: { isShellIndependent: true },
  getAmbientUser: { isShellIndependent: true },

  // Commands, and the forms that run a body.
  runExternal: { unrepeatableReason: 'runs a command' },
  dispatchCommand: { unrepeatableReason: 'runs a command', callsHandlers: true },
  runUtility: { unrepeatableReason: 'runs a command' },
  dispatchUtility: { unrepeatableReason: 'runs a command', callsHandlers: true },
  runPipeline: { isUncounted: true, copiesShell: true },
  runAudit: { copiesShell: true },
  captureOutput: { isUncounted: true },
  runWithRedirects: { isUncounted: true },
  observeBuiltin: { isUncounted: true },
  recoverFailure: { catchesFailure: true },
  recoverForFallback: { catchesFailure: true },

  // Modules.
  loadLinked: { intrinsic: 'run-module' },
  filterPublicBindings: { intrinsic: 'select-public' },
};
