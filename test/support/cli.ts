import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { refuseStaleBuild } from '../../scripts/staleBuild.js';

refuseStaleBuild();

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Whether a run is long enough for one depends on the machine. */
const FORECAST = /^anonscope: .* has an estimated .* left\.\n/gm;

/** Runs the built command line. */
export function anonscope(...args) {
  const run = spawnSync(process.execPath, [MAIN, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { ...run, stderr: run.stderr.replace(FORECAST, '') };
}

/** The exit status of a run whose reader leaves after this many bytes, as `head` does. */
export async function anonscopeCutShort(bytes, ...args) {
  const child = spawn(process.execPath, [MAIN, ...args]);
  onTestFinished(() => child.kill());
  child.stdout.on('data', () => child.stdout.bytesRead >= bytes && child.stdout.destroy());
  return (await once(child, 'exit'))[0];
}

/** The JSON objects that a successful run prints, one per line. */
export function anonscopeJson(...args) {
  const { status, stdout, stderr } = anonscope(...args, '--json');
  if (status !== 0) throw new Error(stderr);
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A file that lasts until the test ends. */
export function scratchFile(name, content = '') {
  const folder = mkdtempSync(join(tmpdir(), 'anonscope-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
