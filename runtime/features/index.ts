export { runAudit, observeBuiltin } from './audit/audit.ts';
export { withAuditReport } from './audit/whole-program.ts';
export { dispatchCommand } from './handlers/dispatch.ts';
export { enterGrant } from './grants/grant.ts';
export { withProfiles } from './grants/profiles.ts';
export { runGuarded } from './guard.ts';
export { enterWithin } from './within.ts';
export * from './modules/index.ts';
export { validateValue } from './validation/validator.ts';
