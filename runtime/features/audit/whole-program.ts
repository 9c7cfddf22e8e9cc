import type { Body } from '../../core/calls/callable.ts';
import { whenSettled } from '../../base/maybe-promise.ts';
import { toProcessStatus } from '../../process/exit.ts';
import { Exit, Failure, toOutcome } from '../../base/failure.ts';
import { SYNTHETIC_SITE } from '../../base/site.ts';
import type { Fields } from '../../values/value.ts';
import { createFailureFields } from './audit.ts';
import { AuditLog } from './audit-log.ts';
import { ReportWriter } from './json.ts';
import { ValueMasker } from './value-masker.ts';

/** Ends the process without a diagnostic. Unlike a plain Exit, it does not override death by a signal. */
class ReportedFailure extends Exit {}

/**
 * Wraps `program` so that it writes an audit report to standard error when it ends, instead of any diagnostic.
 * `program` must return the record `{status, value}`, as a script compiled for an audit does.
 */
export function withAuditReport(program: Body, { pretty }: { readonly pretty: boolean }): Body {
  return (cx) => {
    const { run } = cx;
    const auditLog = new AuditLog(cx.auditRecorder);
    let result: Fields = {};
    // Registered first, so it runs last: after the workers' cleanups and their unobserved failures.
    run.atEnd(() => {
      if (run.deferredFailure instanceof Failure) {
        result = createFailureFields(run.deferredFailure);
        run.deferredFailure = new ReportedFailure(run.deferredFailure.status);
      }
      const status = toProcessStatus(Number(result.status));
      const masker = new ValueMasker(run);
      const fields = masker.maskObservation({ value: null, error: '', ...result, status });
      const report = { ...fields, children: auditLog.close(masker) };
      new ReportWriter((text) => cx.stderr.write(cx, text, SYNTHETIC_SITE)).writeReport(report, pretty);
    });
    return whenSettled(
      () => program(cx.with({ auditRecorder: auditLog })),
      (value) => {
        result = value as Fields;
        // After a normal return, a pending cancellation would print a diagnostic after the report.
        throw new Exit(Number(result.status));
      },
      (thrown) => {
        const outcome = toOutcome(thrown);
        result = outcome instanceof Exit ? { status: outcome.status } : createFailureFields(outcome);
        throw outcome instanceof Exit ? outcome : new ReportedFailure(outcome.status);
      },
    );
  };
}
