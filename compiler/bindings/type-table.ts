import type { CompoundType, LabeledType, TypeReference } from '../../runtime/entry/host/description.ts';
import { OPTIONAL_STRING, resolveTerm, type Type, type Variable } from '../check/types/type.ts';
import { Constraints, isNumericBound } from './constraints.ts';
import { findOptionElement, toHostType, type LabeledHostType } from './host-type.ts';

/** Builds the runtime's table of compound types. A shared or recursive type gets one entry. */
export class TypeTable {
  readonly types: CompoundType[] = [];
  private readonly indices = new Map<Type, number>();

  constructor(private readonly constraints = new Constraints()) {}

  getReference(type: Type): TypeReference {
    const reference = this.getCheckedReference(type);
    return this.constraints.isUnchecked(type) ? this.wrapReference('Unchecked', reference) : reference;
  }

  wrapReference(kind: 'Nullable' | 'Unchecked', element: TypeReference): number {
    return this.types.push({ kind, element }) - 1;
  }

  private getCheckedReference(type: Type): TypeReference {
    const hostType = toHostType(type);
    switch (hostType.kind) {
      case 'List':
      case 'Map':
        return this.addEntry(type, () => ({
          kind: hostType.kind,
          element: this.getReference(hostType.element),
        }));
      case 'Record':
      case 'Variant':
        return this.addEntry(type, () => this.createLabeledEntry(hostType));
      case 'Function':
        return this.addEntry(type, () => ({
          kind: hostType.kind,
          parameters: hostType.parameters.map((parameter) => this.getReference(parameter)),
          result: hostType.result === 'stdout' ? 'stdout' : this.getReference(hostType.result),
        }));
      case 'variable':
        return this.getVariableReference(hostType.variable);
      default: {
        const { kind, members } = hostType;
        return members ? this.addEntry(type, () => ({ kind: 'Literals', values: members })) : kind;
      }
    }
  }

  private getVariableReference(variable: Variable): TypeReference {
    const bound = this.constraints.getBound(variable);
    const isNullable = this.constraints.isNullable(variable);
    if (isNumericBound(bound)) return isNullable ? this.wrapReference('Nullable', bound) : bound;
    return this.addEntry(variable, () => ({ kind: 'Variable', ...(bound && { bound }) }));
  }

  private createLabeledEntry(hostType: LabeledHostType): LabeledType {
    const { kind, labels, rest, writtenFields } = hostType;
    const optionalLabels = labels
      .filter(([label, type]) => writtenFields?.get(label)?.fallback ?? isErrorOutput(label, type))
      .map(([label]) => label);
    return {
      kind,
      labels: labels.map(([label, part]) => [label, this.getReference(part)]),
      ...(rest && { rest: this.addEntry(rest, () => ({ kind: 'Variable', isRow: true })) }),
      ...(optionalLabels.length > 0 && { optionalLabels }),
      ...(findOptionElement(hostType) && { isOption: true }),
    };
  }

  private addEntry(type: Type, createEntry: () => CompoundType): number {
    let index = this.indices.get(resolveTerm(type));
    if (index !== undefined) return index;
    // The index is reserved first, since `createEntry` may refer to it.
    index = this.types.length++;
    this.indices.set(resolveTerm(type), index);
    this.types[index] = createEntry();
    return index;
  }
}

/** Whether the field is the `stdout` of an error record, which a record that ral code creates may lack. */
function isErrorOutput(label: string, type: Type): boolean {
  return label === 'stdout' && resolveTerm(type) === OPTIONAL_STRING;
}
