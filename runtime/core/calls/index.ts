export { createBlockContext, getNestedContext } from '../context.ts';
export { getCallee } from './apply.ts';
export { Callable } from './callable.ts';
export * from './case.ts';
export * from './status.ts';
export * from './unwind.ts';
export { createErrorRecord, recoverFailure, recoverForFallback } from './recover.ts';
export { suspendFunction } from './resume.ts';
export * from './trampoline.ts';
