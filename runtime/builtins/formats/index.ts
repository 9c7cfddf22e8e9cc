export * from './annotated.ts';
export * from './decoders.ts';
export * from './encoders.ts';
