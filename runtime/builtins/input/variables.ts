import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getVariable, getVariables } from '../../core/environment.ts';
import type { FieldDescriptor, RecordDescriptor } from '../../features/validation/descriptor.ts';
import { appendHint, describeExpectedType, suggestRename } from '../../features/validation/mismatches.ts';
import { createMap } from '../../values/map.ts';
import type { RalMap, Value } from '../../values/value.ts';
import { TextValidator } from './text-validator.ts';

/** Reads only the variables that `type` names. An empty variable counts as unset, as in `${NAME:?}`. */
export function fromEnvAs(cx: Context, type: RecordDescriptor, at: Site): Value {
  const entries = type.fields.map(({ name }) => [name, getVariable(cx, name) ?? ''] as const);
  const variables = createMap(entries.filter(([, value]) => value !== ''));
  return new VariableValidator(cx, at).validate(variables, type);
}

class VariableValidator extends TextValidator {
  constructor(
    private readonly cx: Context,
    at: Site,
  ) {
    super(at, { source: 'environment', isOwned: true });
  }

  protected override reportMissingField(
    _variables: RalMap,
    { name, type }: FieldDescriptor,
    { fields }: RecordDescriptor,
    depth: number,
  ): void {
    this.report(depth, () => {
      const prefix = `expected ${describeExpectedType(type)}, but the variable is`;
      if (getVariable(this.cx, name) === '') return `${prefix} empty`;
      const otherNames = Object.keys(getVariables(this.cx)).filter(
        (otherName) => !fields.some((field) => field.name === otherName),
      );
      return appendHint(`${prefix} not set`, suggestRename(name, otherNames));
    });
  }
}
