import { writeSync } from 'node:fs';

/** Control and direction characters would let a node's alias take over the terminal. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Waits for a slow reader, so that long output is not held in memory. */
export async function write(text: string): Promise<void> {
  showProgress(null);
  await new Promise((done) => process.stdout.write(printable(text), done));
}

const PAUSE_MS = 2;

/** For a loop that cannot await, behind which a full or closed pipe would go unnoticed. */
export function writeBlocking(text: string): void {
  if (process.stdout.isTTY) return void process.stdout.write(printable(text));
  for (let bytes = Buffer.from(printable(text)); bytes.length > 0; ) {
    try {
      bytes = bytes.subarray(writeSync(process.stdout.fd, bytes));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') endOutput(error as Error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

/** A reader such as `head` may close the pipe before the output ends. That is no fault. */
export function endOutput({ code, message }: NodeJS.ErrnoException): never {
  const isClosed = code === 'EPIPE' || code === 'ECONNRESET' || code === 'EOF';
  if (!isClosed) warn(`The output could not be written (${message}).`);
  process.exit(isClosed ? 0 : 1);
}

export function printLines(lines: string[]): Promise<void> {
  return write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return write(`${JSON.stringify(value)}\n`);
}

/** A remark that is no part of the result, so it stays out of a pipe. */
export function warn(text: string): void {
  showProgress(null);
  process.stderr.write(`anonscope: ${printable(text)}\n`);
}

/** Lines with the cells of each column padded to one width. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/[\n\t]/g, ' ')));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    });
  }
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

/** One line on standard error, on a terminal only. Null clears it. */
export function showProgress(doing: string | null, done = 0): void {
  if (!process.stderr.isTTY) return;
  const text = doing === null ? '' : `${printable(doing)} ${Math.floor(100 * done)}%`;
  process.stderr.write(`\r\x1b[K${text}`);
}
