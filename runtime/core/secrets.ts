/** The registry of secrets. A secret is only stored here, and is searched for when a report is written. */
import { memoizeByKey } from '../base/memoize.ts';
import { processState } from '../base/process-state.ts';
import { listAppearances, maskText } from '../base/mask-text.ts';
import { isSecretName } from '../base/secret-names.ts';
import type { Run } from './run.ts';

type Variables = Readonly<Record<string, string | undefined>>;

const MIN_SECRET_LENGTH = 8;

const getRunSecrets = /* @__PURE__ */ memoizeByKey((_run: Run) => new Set<string>());

/** Masks `secret`, whatever its length, until the process ends. */
export function registerSecret(secret: string): void {
  (processState.secrets ??= new Set()).add(secret);
}

/** Masks `value` until `run` ends, unless it is so short that it would match ordinary text. */
export function registerSensitiveValue(run: Run, value: string): void {
  if (value.length < MIN_SECRET_LENGTH) return;
  if (run.options.ownsProcess) registerSecret(value);
  else getRunSecrets(run).add(value);
}

/** Masks, until `run` ends, the value of each of `variables` whose name denotes a secret. */
export function registerSecretVariables(run: Run, variables: Variables): void {
  for (const value of listSecretValues(variables)) registerSensitiveValue(run, value);
}

function listSecretValues(variables: Variables): string[] {
  return Object.keys(variables)
    .map((name) => (isSecretName(name) && variables[name]) || '')
    .filter((value) => value.length >= MIN_SECRET_LENGTH);
}

function listEnvironmentAppearances(): string[] {
  return listSecretValues(process.env).flatMap(listAppearances);
}

/** Enumerating `process.env` is slow, and only a host can change it during a run. */
const getCachedEnvironmentAppearances = /* @__PURE__ */ memoizeByKey<Run, readonly string[]>(
  listEnvironmentAppearances,
);

/** Returns every text to mask. `run` may be omitted if it owns the process. */
export function listSecretAppearances(run?: Run): string[] {
  const inherited = run?.options.ownsProcess
    ? getCachedEnvironmentAppearances(run)
    : listEnvironmentAppearances();
  const registered = [...(processState.secrets ?? []), ...(run ? getRunSecrets(run) : [])];
  return inherited.concat(registered.flatMap(listAppearances));
}

/** Returns `text` with each secret replaced by `***`. */
export function maskSecrets(text: string, run?: Run): string {
  return maskText(text, listSecretAppearances(run));
}
