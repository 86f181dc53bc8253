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

/** Long enough for a page's former self, or its last step of Undo, to let go. */
const SHOWING_WAIT_MS = 2000;

/** Tells other tabs that the work is on the screen, and not just within the reach of Undo. */
export function markShown(id: string): Promise<Release | null> {
  return claim(`${id}/shown`, SHOWING_WAIT_MS);
}

/** Whether any tab, this one included, shows the work. */
export async function isShown(id: string): Promise<boolean> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.some(({ name }) => name === lockName(`${id}/shown`));
}

function lockName(id: string): string {
  return `anonscope-work/${id}`;
}
