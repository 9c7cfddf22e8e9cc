/** The annotation of an imported JavaScript module, which is the only source of its type. */
import { isOptionalField } from '../../../runtime/features/validation/descriptor.ts';
import { unwrapType, type TypeField } from '../../syntax/type-ast.ts';
import type { Computation, JavaScriptModule, Load } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import type { Annotations, Validation } from '../inference-results.ts';
import { createDescriptor } from './descriptor.ts';

/** Passes `validation` to each of `results` that imports JavaScript. It must precede the inference of `results`. */
export function annotateImports(
  inference: Inference,
  results: readonly Computation[],
  validation: Validation,
): void {
  for (const result of results)
    if (result.kind === 'load' && result.javaScript) inference.annotated.validations.set(result, validation);
}

/** Checks that `load`, which imports `module`, has an annotation, and that the annotated exports exist. */
export function checkImport(inference: Inference, load: Load, module: JavaScriptModule): void {
  const { specifier, exportNames } = module;
  const validation = inference.annotated.validations.get(load);
  if (!validation) return inference.report({ kind: 'unannotated-import', span: load.span, specifier });
  const { kind, span } = unwrapType(validation.type);
  if (kind !== 'record' && kind !== 'thunk')
    return inference.report({ kind: 'invalid-import-annotation', span, specifier });
  for (const { name, field, isOptional } of listImportedExports(validation)) {
    if (!exportNames || isOptional || exportNames.includes(name)) continue;
    inference.report({ kind: 'missing-export', span: field?.span ?? span, specifier, name, exportNames });
  }
}

export interface ImportedExport {
  readonly name: string;
  /** Absent if the whole annotation describes the default export. */
  readonly field?: TypeField;
  readonly isOptional: boolean;
}

export function listImportedExports(validation: Validation): ImportedExport[] {
  const type = unwrapType(validation.type);
  if (type.kind !== 'record') return [{ name: 'default', isOptional: false }];
  return type.fields.map((field) => {
    const descriptor = createDescriptor({ ...validation, type: field.type }, () => true);
    const isOptional = isOptionalField({ name: field.key, type: descriptor, default: field.fallback });
    return { name: field.key, field, isOptional };
  });
}

export interface JavaScriptImport {
  readonly load: Load;
  readonly module: JavaScriptModule;
  readonly validation: Validation;
}

/** Returns each `use` of JavaScript in a checked program. Emitted code refers to one by its index. */
export function listJavaScriptImports({ validations }: Annotations): JavaScriptImport[] {
  return [...validations].flatMap(([load, validation]) =>
    load.kind === 'load' && load.javaScript ? [{ load, module: load.javaScript, validation }] : [],
  );
}
