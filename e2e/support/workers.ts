/** Lets a test hold back calls to the workers, so that "in mid-run" does not depend on speed. */
export const installGate = (page) =>
  page.addInitScript(() => {
    const gate = { task: null, held: [] };
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const pass = () => send.call(this, message, ...rest);
      const task = message.argumentList?.[0]?.value?.task;
      if (gate.task && task?.startsWith(gate.task)) gate.held.push(pass);
      else pass();
    };
    Object.assign(window, { gate });
  });

/** Holds the calls whose name begins so, such as 'analysis.tally'. */
export const holdCalls = (page, task) =>
  page.evaluate((task) => Object.assign(window.gate, { task }), task);

export const heldCall = (page) => page.waitForFunction(() => window.gate.held.length > 0);

export const passOneCall = (page) => page.evaluate(() => window.gate.held.shift()?.());

export const releaseCalls = (page) =>
  page.evaluate(() => {
    window.gate.task = null;
    for (const pass of window.gate.held.splice(0)) pass();
  });

/** The page's heap and array buffers, after collecting garbage. */
export async function heapMegabytes(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize) / 1e6;
}
