/** The declared types of builtins. */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { parseTypeText } from '../../syntax/parse.ts';
import { generalizeType } from './schemes.ts';
import { SIGNATURES_BY_TYPE } from './signatures.generated.ts';
import { TypeBuilder } from './annotation-builder.ts';
import type { Thunk, Type } from './type.ts';
import { uncurryType } from './view.ts';

/** The properties of a builtin's declared type that need no inference. */
export interface BuiltinSignature {
  /** For each parameter, its number of parameters if it is a block or function. */
  readonly callbackArities: readonly (number | undefined)[];
  /** Whether it has a unary callback whose parameter type is a variable: one that it calls on items, as `map` does. */
  readonly hasItemCallback: boolean;
  readonly resultKind: Type['kind'] | undefined;
}

/** Parses the type of `builtin` only if the generated table lacks it, as it does until `npm run generate`. */
export function getBuiltinSignature({ type }: Builtin): BuiltinSignature {
  return SIGNATURES_BY_TYPE.get(type) ?? parseSignature(type);
}

export function parseSignature(text: string): BuiltinSignature {
  const [parameters, body] = uncurryType((parseScheme(`{${text}}`) as Thunk).parts[0]);
  const callbackParameters = parameters.map((type) =>
    type.kind === 'Thunk' ? uncurryType(type.parts[0])[0] : undefined,
  );
  return {
    callbackArities: callbackParameters.map((list) => list?.length),
    hasItemCallback: callbackParameters.some((list) => list?.length === 1 && list[0]!.kind === 'variable'),
    resultKind: body.kind === 'returner' ? body.parts[1].kind : undefined,
  };
}

/** Returns the type scheme of a builtin as a value. */
export function parseBuiltinScheme({ type, constant }: Builtin): Type {
  return parseScheme(constant ? type : `{${type}}`);
}

/** Parses the value type `text`, and quantifies all its variables. */
export function parseScheme(text: string): Type {
  const type = new TypeBuilder(1).buildType(parseTypeText(text));
  generalizeType(type, 0);
  return type;
}
