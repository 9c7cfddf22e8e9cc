/** What becomes of the result of a computation. */
export interface Usage {
  /**
   * - `none`: the result is discarded.
   * - `status`: it ends the script, so only a Bool has an effect.
   * - `unknown`: code that the analysis does not follow may read it.
   * - `value`: it is bound to a name that is read, or is an operand.
   */
  readonly consumer: (typeof CONSUMERS)[number];
  /** The computation ends a function, and `consumer` describes all its calls. Each call reports its own type. */
  readonly isInCallee: boolean;
  /** More statements or iterations run after the computation. */
  readonly isFollowed: boolean;
  /** The next statement reads `$STATUS`, which a Bool result sets. */
  readonly isStatusRead: boolean;
  /** The form or builtin that reacts to a failure of the computation, such as `?` or `succeeds`. */
  readonly failureObserver: string | undefined;
  /** The computation is a fallback, which needs a constant to match the type of the arm before it. */
  readonly isFallback: boolean;
}

/** In increasing order of how much of the result is read. */
const CONSUMERS = ['none', 'status', 'unknown', 'value'] as const;

export const DISCARDED: Usage = {
  consumer: 'none',
  isInCallee: false,
  isFollowed: false,
  isStatusRead: false,
  failureObserver: undefined,
  isFallback: false,
};
const FOLLOWED: Usage = { ...DISCARDED, isFollowed: true };
export const EXIT_STATUS: Usage = { ...DISCARDED, consumer: 'status' };
export const UNKNOWN: Usage = { ...DISCARDED, consumer: 'unknown' };
export const CONSUMED: Usage = { ...DISCARDED, consumer: 'value' };
export const DISCARDED_BY_CALLERS: Usage = { ...DISCARDED, isInCallee: true };
export const EXIT_STATUS_OF_CALLER: Usage = { ...EXIT_STATUS, isInCallee: true };

export function getFollowedUsage(isStatusRead = false): Usage {
  return isStatusRead ? { ...FOLLOWED, isStatusRead } : FOLLOWED;
}

export function mayBeRead({ consumer }: Usage): boolean {
  return consumer === 'unknown' || consumer === 'value';
}

/** Returns the usage that reads more of the result. */
export function joinUsages(a: Usage, b: Usage): Usage {
  return CONSUMERS.indexOf(a.consumer) < CONSUMERS.indexOf(b.consumer) ? b : a;
}
