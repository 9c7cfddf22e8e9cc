/** The annotations that the decoders of text accept. The compiler applies these rules too. */
import { hasDefaultValue, isDirectoryVariable, isValidVariableName } from '../../core/environment.ts';
import { isOptionalField, type FieldDescriptor, type TextForm, type TypeDescriptor } from './descriptor.ts';
import { formatDescriptor } from './notation.ts';

type Descriptor = TypeDescriptor<unknown>;
type Field = FieldDescriptor<unknown>;

export interface AnnotationProblem {
  readonly message: string;
  readonly hint?: string;
  /** The field at fault, in the outermost record. */
  readonly fieldName?: string;
}

const TEXT_KINDS: readonly Descriptor['kind'][] = ['String', 'Int', 'Float', 'Bool', 'Literals', 'Variable'];
const TEXT_TYPES = 'String, Int, Float, Bool or string literals';

/** Returns the first reason why text in `form` cannot be converted to `type`. */
export function findAnnotationProblem(form: TextForm, type: Descriptor): AnnotationProblem | undefined {
  switch (form) {
    case 'rows':
      if (type.kind === 'List') return findEntriesProblem(type.element, 'a row');
      return type.kind === 'Variable'
        ? undefined
        : createShapeProblem('a list of records', '[[name: String]]', type);
    case 'settings':
      return findEntriesProblem(type, 'the result');
    case 'variables':
      if (type.kind !== 'Record') return createShapeProblem('a record', '[PORT: Int = 8080]', type);
      return findFieldProblem(type.fields, (field) => checkTextField(field) ?? checkVariableName(field));
    case 'arguments':
      if (type.kind !== 'Record')
        return createShapeProblem('a record', '[file: String, jobs: Int = 4]', type);
      return findFieldProblem(type.fields, (field) => checkParameter(field, type.fields));
  }
}

/** Returns the variables that a host must set for `from-env` to produce `type`. */
export function listRequiredVariables(type: Descriptor): string[] {
  const fields = type.kind === 'Record' ? type.fields : [];
  return fields
    .filter((field) => !isOptionalField(field) && !hasDefaultValue(field.name))
    .map(({ name }) => name);
}

/** Returns the element of an Option or a list, and any other type unchanged. */
export function getTextType<Default>(type: TypeDescriptor<Default>): TypeDescriptor<Default> {
  return type.kind === 'Option' || type.kind === 'List' ? type.element : type;
}

function createShapeProblem(expected: string, example: string, type: Descriptor): AnnotationProblem {
  return {
    message: `the annotation must be ${expected}, not ${formatDescriptor(type)}`,
    hint: `write a type such as \`${example}\``,
  };
}

function findEntriesProblem(type: Descriptor, subject: string): AnnotationProblem | undefined {
  if (type.kind === 'Record') return findFieldProblem(type.fields, checkTextField);
  if (type.kind === 'Variable' || (type.kind === 'Map' && isTextField(type.element))) return undefined;
  return {
    message: `${subject} is a record of text, which cannot be converted to ${formatDescriptor(type)}`,
    hint: 'write a record such as `[name: String, count: Int]`, or `Map String`',
  };
}

function findFieldProblem(
  fields: readonly Field[],
  checkField: (field: Field) => AnnotationProblem | undefined,
): AnnotationProblem | undefined {
  for (const field of fields) {
    const problem = checkField(field);
    if (problem) return { ...problem, fieldName: field.name };
  }
  return undefined;
}

function isTextField(type: Descriptor): boolean {
  return type.kind !== 'List' && TEXT_KINDS.includes(getTextType(type).kind);
}

function checkTextField({ name, type }: Field): AnnotationProblem | undefined {
  if (isTextField(type)) return undefined;
  return {
    message: `the field \`${name}\` is text, which cannot be converted to ${formatDescriptor(type)}`,
    hint: `use ${TEXT_TYPES}, or an Option of one`,
  };
}

function checkVariableName({ name }: Field): AnnotationProblem | undefined {
  if (isDirectoryVariable(name))
    return { message: `a script cannot read the variable ${name}`, hint: 'the working directory is `$CWD`' };
  return isValidVariableName(name) ? undefined : { message: `'${name}' is not a valid variable name` };
}

function checkParameter(field: Field, fields: readonly Field[]): AnnotationProblem | undefined {
  const { name, type } = field;
  if (!TEXT_KINDS.includes(getTextType(type).kind)) {
    return {
      message: `the argument \`${name}\` is text, which cannot be converted to ${formatDescriptor(type)}`,
      hint: `use ${TEXT_TYPES}, or a list or an Option of one`,
    };
  }
  return field.default === undefined ? checkPositional(field, fields) : checkOptionName(field, fields);
}

function checkPositional(field: Field, fields: readonly Field[]): AnnotationProblem | undefined {
  const { name, type } = field;
  const previous = fields.slice(0, fields.indexOf(field)).findLast((other) => other.default === undefined);
  const isRequired = type.kind !== 'Option' && type.kind !== 'List';
  if (previous?.type.kind === 'List') {
    const example = type.kind === 'Option' ? ', such as `none,' : type.kind === 'List' ? ', such as [],' : '';
    return {
      message: `the positional argument \`${name}\` follows \`${previous.name}\`, which takes all the rest`,
      hint: `move it before the list, or give it a default${example} to make it the option --${name}`,
    };
  }
  if (previous?.type.kind !== 'Option' || !isRequired) return undefined;
  return {
    message: `the required argument \`${name}\` follows the optional \`${previous.name}\``,
    hint: `move it first, or give \`${previous.name}\` the default \`none to make that an option`,
  };
}

function checkOptionName({ name }: Field, fields: readonly Field[]): AnnotationProblem | undefined {
  if (name === 'help') return { message: 'the option --help is reserved for the usage text' };
  if (!/^[\p{L}_][^\s=]*$/u.test(name))
    return {
      message: `'${name}' is not a valid option name`,
      hint: 'start it with a letter, and use no space or `=`',
    };
  const isNegation = fields.some((other) => isFlag(other) && name === `no-${other.name}`);
  return isNegation
    ? { message: `the option --${name} is already the negation of --${name.slice(3)}` }
    : undefined;
}

/** Whether `field` is an option that takes no value. */
export function isFlag(field: Field): boolean {
  const { type } = field;
  return field.default !== undefined && type.kind !== 'List' && getTextType(type).kind === 'Bool';
}
