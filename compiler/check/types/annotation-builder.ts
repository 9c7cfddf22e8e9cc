/** The types that type notation denotes. */
import { WILDCARD } from '../../syntax/type-ast.ts';
import type * as Written from '../../syntax/type-ast.ts';
import { solveVariable } from './schemes.ts';
import * as types from './type.ts';
import type { ComputationType, Row, Type, Variable } from './type.ts';

/** The type of the failure record that `try` and `poll` return. */
export const ERROR_RECORD = types.createRecordType(
  Object.entries({
    cmd: types.STRING,
    status: types.INT,
    message: types.STRING,
    line: types.INT,
    col: types.INT,
    stdout: types.OPTIONAL_STRING,
  }),
  types.CLOSED_ROW,
);

const NAMED_TYPES = {
  Unit: types.UNIT,
  Bool: types.BOOL,
  Int: types.INT,
  Float: types.FLOAT,
  String: types.STRING,
  Bytes: types.BYTES,
  Error: ERROR_RECORD,
};

/** Builds the types of one annotation or declaration, in which each variable name denotes one variable. */
export class TypeBuilder {
  /** The variables by their name and sigil (`a`, `...r`, `@m`), except the binders of recursive types. */
  readonly variables: Map<string, Variable>;
  /** The first occurrence of each of `variables` that is not among `outerVariables`. */
  readonly ownVariables = new Map<string, Written.TypeVariable>();
  readonly wildcards = new Map<Written.TypeVariable, Variable>();
  readonly fieldTypes = new Map<Written.TypeField, Type>();
  readonly declaredFieldTypes = new Map<Written.TypeField, Type>();
  private recursiveVariables: ReadonlyMap<string, Variable> = new Map();
  private isDeclared = false;

  constructor(
    private readonly level: number,
    outerVariables?: ReadonlyMap<string, Variable>,
  ) {
    this.variables = new Map(outerVariables);
  }

  /** Like `buildType`, and with the same variables, but the result keeps its literal unions and defaults. */
  buildDeclaredType(node: Written.TypeNode): Type {
    this.isDeclared = true;
    const type = this.buildType(node);
    this.isDeclared = false;
    return type;
  }

  buildType(node: Written.TypeNode): Type {
    switch (node.kind) {
      case 'named':
        return NAMED_TYPES[node.name];
      case 'variable':
        return this.recursiveVariables.get(node.name) ?? this.getVariable(node, '');
      case 'union':
        return this.isDeclared
          ? { ...types.STRING, members: node.members.map(({ value }) => value) }
          : types.STRING;
      case 'group':
        return this.buildType(node.body);
      case 'applied':
        return TYPE_CONSTRUCTORS[node.name](this.buildType(node.element), this.level);
      case 'record':
        return this.buildRecord(node);
      case 'variant':
        return types.createVariantType(
          node.cases.map(({ tag, payload }) => [tag, payload ? this.buildType(payload) : types.UNIT]),
          this.buildRest(node.rest),
        );
      case 'thunk':
        return types.createThunkType(this.buildComputation(node));
      case 'recursive':
        return this.buildRecursiveType(node);
    }
  }

  private buildRecord({ fields, rest }: Written.RecordType): Type {
    const fieldTypes = this.isDeclared ? this.declaredFieldTypes : this.fieldTypes;
    for (const field of fields) fieldTypes.set(field, this.buildType(field.type));
    const record = types.createRecordType(
      fields.map((field) => [field.key, fieldTypes.get(field)!]),
      this.buildRest(rest),
    );
    return this.isDeclared
      ? { ...record, writtenFields: new Map(fields.map((field) => [field.key, field])) }
      : record;
  }

  private buildRecursiveType({ body, variable: { name } }: Written.RecursiveType): Type {
    const outer = this.recursiveVariables;
    const variable = types.createTypeVariable(this.level);
    if (name !== WILDCARD) this.recursiveVariables = new Map(outer).set(name, variable);
    solveVariable(variable, this.buildType(body));
    this.recursiveVariables = outer;
    return variable;
  }

  private buildComputation({ parameters, result, route }: Written.ThunkType): ComputationType {
    return types.createFunctionType(
      parameters.map((parameter) => this.buildType(parameter)),
      result.kind === 'bytes'
        ? types.BYTES_RETURNER
        : types.createReturnerType(
            route ? this.getVariable(route, '@') : types.VALUE_ROUTE,
            this.buildType(result),
          ),
    );
  }

  private buildRest(rest: Written.TypeVariable | undefined): Row {
    return rest ? this.getVariable(rest, '...') : types.CLOSED_ROW;
  }

  private getVariable(node: Written.TypeVariable, sigil: string): Variable {
    const key = sigil + node.name;
    const known = node.name === WILDCARD ? this.wildcards.get(node) : this.variables.get(key);
    if (known) return known;
    const variable = types.createTypeVariable(this.level);
    if (node.name === WILDCARD) {
      this.wildcards.set(node, variable);
    } else {
      this.variables.set(key, variable);
      this.ownVariables.set(key, node);
    }
    return variable;
  }
}

const TYPE_CONSTRUCTORS: Record<Written.AppliedType['name'], (element: Type, level: number) => Type> = {
  List: types.createListType,
  Map: types.createMapType,
  Handle: types.createHandleType,
  Option: createOptionType,
  Stream: createStreamType,
};

function createOptionType(element: Type): Type {
  return types.createVariantType(Object.entries({ just: element, none: types.UNIT }), types.CLOSED_ROW);
}

function createStreamType(element: Type, level: number): Type {
  const stream = types.createTypeVariable(level);
  const cell = { head: element, tail: types.createThunkType(types.createValueReturner(stream)) };
  const tags = { more: types.createRecordType(Object.entries(cell), types.CLOSED_ROW), done: types.UNIT };
  solveVariable(stream, types.createVariantType(Object.entries(tags), types.CLOSED_ROW));
  return stream;
}
