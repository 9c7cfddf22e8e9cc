/** Every export that emitted code and launchers may call. Tree shaking removes the unused ones. */
export { createSite } from './base/site.ts';
export * from './values/index.ts';
export { createInstalledLibc } from './os/libc/addon.ts';
export * from './core/index.ts';
export * from './io/index.ts';
export * from './process/index.ts';
export * from './features/index.ts';
export { dispatchUtility } from './features/handlers/dispatch.ts';
export * from './builtins/index.ts';
export * from './builtins/utilities/index.ts';
export * from './entry/index.ts';
