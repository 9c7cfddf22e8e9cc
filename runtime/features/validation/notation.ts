import type { TypeDescriptor } from './descriptor.ts';

/** Formats `type` as it is written in an annotation, without its defaults. */
export function formatDescriptor(type: TypeDescriptor<unknown>): string {
  switch (type.kind) {
    case 'Literals':
      return type.values.map((value) => `'${value}'`).join(' | ');
    case 'List':
      return `[${formatDescriptor(type.element)}]`;
    case 'Map':
    case 'Option':
    case 'Stream':
    case 'Handle':
      return `${type.kind} ${formatOperand(type.element)}`;
    case 'Record': {
      const fields = type.fields.map((field) => `${field.name}: ${formatDescriptor(field.type)}`);
      return `[${appendRest(fields, type.rest).join(', ') || ':'}]`;
    }
    case 'Variant': {
      const cases = type.cases.map(({ tag, payload }) =>
        payload ? `\`${tag} ${formatOperand(payload)}` : `\`${tag}`,
      );
      return `<${appendRest(cases, type.rest).join(' | ')}>`;
    }
    case 'Function': {
      const result = type.result ? formatDescriptor(type.result) : 'bytes';
      return `{${[...type.parameters.map(formatDescriptor), result].join(' -> ')}}`;
    }
    case 'Recursive':
      return `(${formatDescriptor(type.body)} as ${type.name})`;
    case 'Variable':
      return type.name;
    default:
      return type.kind;
  }
}

function formatOperand(type: TypeDescriptor<unknown>): string {
  const isCompound = type.kind === 'Literals' || ('element' in type && type.kind !== 'List');
  return isCompound ? `(${formatDescriptor(type)})` : formatDescriptor(type);
}

function appendRest(members: string[], rest: string | undefined): string[] {
  return rest === undefined ? members : [...members, `...${rest}`];
}
