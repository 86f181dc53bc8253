import type { Page } from '@playwright/test';
import { formatMs, type Row } from '../measure';

const LIMIT_MS = 100;
/** The browser reports no frame that is shorter. */
const REPORTED_MS = 50;

interface Span {
  startTime: number;
  duration: number;
}

interface LongFrame extends Span {
  scripts: (Span & { invoker: string })[];
}

type Watched = typeof window & { tasks: { ms: number; invoker: string }[] };

/** Notes each script of every long frame, less the time that it spent inside WebGL. */
export function watchTasks(page: Page) {
  return page.addInitScript(() => {
    const tasks: Watched['tasks'] = [];
    const draws: Span[] = [];
    const webgl = WebGL2RenderingContext.prototype;
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(webgl))) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      Reflect.set(webgl, name, function (this: unknown, ...args: unknown[]) {
        const startTime = performance.now();
        const result = value.apply(this, args);
        const duration = performance.now() - startTime;
        if (duration > 0) draws.push({ startTime, duration });
        return result;
      });
    }
    new PerformanceObserver((list) => {
      for (const frame of list.getEntries() as unknown as LongFrame[]) {
        for (const { startTime, duration, invoker } of frame.scripts) {
          const drawMs = draws
            .filter((draw) => draw.startTime >= startTime && draw.startTime < startTime + duration)
            .reduce((sum, draw) => sum + draw.duration, 0);
          tasks.push({ ms: duration - drawMs, invoker });
        }
      }
    }).observe({ type: 'long-animation-frame' });
    Object.assign(window, { tasks });
  });
}

export async function longestTask(
  page: Page,
  work: string,
  act: () => Promise<unknown>,
  limitMs = LIMIT_MS,
): Promise<Row> {
  await act();
  const [longest] = await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return (window as Watched).tasks.splice(0).sort((a, b) => b.ms - a.ms);
  });
  const isLong = longest && longest.ms >= REPORTED_MS;
  return {
    work: `Longest main-thread script: ${work}`,
    figure: isLong ? formatMs(longest.ms) : `under ${REPORTED_MS} ms`,
    against: isLong ? longest.invoker.replace(/^http.*\//, '') : undefined,
    target: `at most ${limitMs} ms`,
    met: !isLong || longest.ms <= limitMs,
  };
}
