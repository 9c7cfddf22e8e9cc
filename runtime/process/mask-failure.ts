import { updateFailure, type Failure } from '../base/failure.ts';
import { maskText } from '../base/mask-text.ts';
import { memoizeByKey } from '../base/memoize.ts';
import type { Site, SourceFile } from '../base/site.ts';
import type { Run } from '../core/run.ts';
import { listSecretAppearances } from '../core/secrets.ts';

/** Returns a copy of `failure` without secrets, to report. `run` may be omitted if it owns the process. */
export function maskFailure(failure: Failure, run?: Run): Failure {
  const appearances = listSecretAppearances(run);
  if (appearances.length === 0) return failure;
  const mask = (text: string | undefined): string | undefined => text && maskText(text, appearances);
  // Memoized, since frames are compared by the identity of their sites and files.
  const maskFile = memoizeByKey(({ path, text, functions }: SourceFile): SourceFile => ({
    path: mask(path)!,
    // The source keeps its offsets, so that positions and underlines stay valid.
    text: maskText(text, appearances, (match) => match.replace(/./g, '*')),
    functions: functions?.map(([name, start, end]) => [mask(name)!, start, end]),
  }));
  const maskSite = memoizeByKey((site: Site): Site =>
    site.file.text ? { ...site, command: mask(site.command), file: maskFile(site.file) } : site,
  );
  const { message, hint, stdout, at, callStack } = failure;
  return updateFailure(failure, {
    message: mask(message)!,
    hint: mask(hint),
    stdout: mask(stdout),
    at: at && maskSite(at),
    callStack: callStack?.mapSites(maskSite),
  });
}
