import { writeSync } from 'node:fs';
import { withoutIsolates } from '../engine/isolates';
import { textLines } from '../report/results/plainText';
import type { Report } from '../report/results/report';
import { describeWait, type TimedProgress } from '../workers/forecast';

/** Control and direction characters would let a node's alias take over the terminal. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

function printable(text: string): string {
  return withoutIsolates(text).replace(
    UNSAFE,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Waits for a slow reader, so that long output is not held in memory. */
export async function write(text: string): Promise<void> {
  clearProgress();
  await new Promise((done) => process.stdout.write(printable(text), done));
}

const PAUSE_MS = 2;
const CHUNK_LENGTH = 1 << 16;

/** For a loop that cannot await, behind which a full or closed pipe would go unnoticed. */
export function writeAsFound(loop: (write: (text: string) => void) => void): void {
  clearProgress();
  let chunk = '';
  loop((text) => {
    chunk += text;
    if (chunk.length < CHUNK_LENGTH) return;
    writeBlocking(chunk);
    chunk = '';
  });
  writeBlocking(chunk);
}

function writeBlocking(text: string): void {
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

export function printReport(report: Report): Promise<void> {
  return printLines([...textLines(report), '']);
}

export function printAnswer(answer: { record: object; report: Report }, flags: { json?: boolean }) {
  return flags.json ? printJson(answer.record) : printReport(answer.report);
}

/** A remark that is no part of the result, so it stays out of a pipe. */
export function warn(text: string): void {
  clearProgress();
  process.stderr.write(`anonscope: ${printable(text)}\n`);
}

/** One line on standard error, on a terminal only. */
function showProgress({ doing, done, secondsLeft }: TimedProgress): void {
  if (process.stderr.isTTY) {
    const wait = secondsLeft ? `, ${describeWait(secondsLeft)}` : '';
    process.stderr.write(`\r\x1b[K${printable(doing)} ${Math.floor(100 * done)}%${wait}`);
  }
}

/** What is known so far, where somebody watches. Like progress, it stays out of a pipe. */
export function showMeanwhile(lines: string[]): void {
  clearProgress();
  if (process.stderr.isTTY) process.stderr.write(printable(`${lines.join('\n')}\n\n`));
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

/** The options that send a library call's progress and warnings to standard error. */
export const IN_TERMINAL = { onProgress: showProgress, onWarning: warn };
