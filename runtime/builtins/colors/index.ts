export * from './colors.ts';
