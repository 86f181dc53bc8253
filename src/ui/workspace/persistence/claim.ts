export type Release = () => void;

/**
 * The sole right to write a piece of work, until it is released or the page goes. Null when
 * another tab still has it after `waitMs`, or when the browser cannot tell (on plain http).
 */
export function claim(id: string, waitMs = 0): Promise<Release | null> {
  if (!navigator.locks) return Promise.resolve(null);
  const options = waitMs > 0 ? { signal: AbortSignal.timeout(waitMs) } : { ifAvailable: true };
  return new Promise((resolve) => {
    navigator.locks
      .request(lockName(id), options, (lock) =>
        lock ? new Promise<void>((release) => resolve(release)) : resolve(null),
      )
      .catch(() => resolve(null));
  });
}

/** Whether any tab, this one included, has the work open. */
export async function isClaimed(id: string): Promise<boolean> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.some(({ name }) => name === lockName(id));
}

function lockName(id: string): string {
  return `anonscope-work/${id}`;
}
