import { memoizeByKey } from '../../base/memoize.ts';
import type { RecursiveDescriptor, TypeDescriptor } from './descriptor.ts';

/** Returns the body of `type`, with `type` itself in place of its variable. */
export const unfoldType = /* @__PURE__ */ memoizeByKey((type: RecursiveDescriptor) =>
  substituteVariable(type.body, type),
);

function substituteVariable(type: TypeDescriptor, recursive: RecursiveDescriptor): TypeDescriptor {
  const substitute = (part: TypeDescriptor): TypeDescriptor => substituteVariable(part, recursive);
  switch (type.kind) {
    case 'Variable':
      return type.name === recursive.name ? recursive : type;
    case 'Recursive':
      return type.name === recursive.name ? type : { ...type, body: substitute(type.body) };
    case 'Record':
      return { ...type, fields: type.fields.map((field) => ({ ...field, type: substitute(field.type) })) };
    case 'Variant': {
      const cases = type.cases.map(({ tag, payload }) =>
        payload ? { tag, payload: substitute(payload) } : { tag },
      );
      return { ...type, cases };
    }
    case 'Function': {
      const parameters = type.parameters.map(substitute);
      return type.result ? { ...type, parameters, result: substitute(type.result) } : { ...type, parameters };
    }
    default:
      return 'element' in type ? { ...type, element: substitute(type.element) } : type;
  }
}
