import type { Body } from '../../core/calls/callable.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { recoverFailure } from '../../core/calls/recover.ts';
import type { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Fields, Value } from '../../values/value.ts';
import type { Context } from '../../core/context.ts';
import { AuditLog } from './audit-log.ts';
import { ValueMasker } from './value-masker.ts';

/** Runs `body` and returns its audit report: its result or failure, and its observations. */
export function runAudit(cx: Context, body: Body, _at: Site): MaybePromise<Value> {
  const auditLog = new AuditLog(cx.auditRecorder);
  cx.task.status = 0;
  return whenSettled(
    () => body(cx.with({ auditRecorder: auditLog, shell: { ...cx.shell } })),
    (value) => ({
      status: cx.task.status,
      value,
      error: '',
      children: auditLog.close(new ValueMasker(cx.run)),
    }),
    (thrown) => {
      const masker = new ValueMasker(cx.run);
      const children = auditLog.close(masker);
      return { ...masker.maskObservation(createFailureFields(recoverFailure(cx, thrown))), children };
    },
  );
}

export function createFailureFields({ status, message, hint }: Failure): Fields {
  return { status, value: null, error: hint === undefined ? message : `${message}\nhint: ${hint}` };
}

/** Calls the builtin that `at` names, and records the call if an audit is in progress. */
export function observeBuiltin(
  cx: Context,
  args: readonly Value[],
  call: Body,
  at: Site,
): MaybePromise<Value> {
  return cx.auditRecorder
    ? cx.auditRecorder.observeCommand(cx, 'builtin', at.command!, args, call, at)
    : call(cx);
}
