import { Failure, type FailureDetails } from '../base/failure.ts';
import type { Site } from '../base/site.ts';

/** Upstream's prelude raises its failures with `fail`, so the `cmd` of the error record is `fail`. */
export function createPreludeFailure(message: string, at: Site, details?: FailureDetails): Failure {
  return new Failure(message, { ...at, command: 'fail' }, details);
}
