export * from './clock.ts';
export * from './format-time.ts';
export * from './parse-time.ts';
