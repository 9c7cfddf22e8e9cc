export { fromCsvAs, fromJsonAs, fromJsonlAs } from './annotated-decoders.ts';
export { fromArgsAs } from './arguments.ts';
export { rejectUnannotatedCall } from './unannotated.ts';
export { fromEnvAs } from './variables.ts';
