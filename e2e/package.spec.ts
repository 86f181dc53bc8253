import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, result, test } from './support/page';

let folder: string;
let bin: string;

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'anonscope-package-'));
  const npm = (command) =>
    execSync(`npm ${command} --ignore-scripts --offline --silent`, {
      cwd: folder,
      encoding: 'utf8',
    });
  writeFileSync(join(folder, 'package.json'), '{}');
  const archive = npm(`pack "${process.cwd()}"`).trim().split('\n').at(-1);
  npm(`install ./${archive} --no-audit`);
  bin = join(folder, 'node_modules', '.bin', 'anonscope');
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test('the installed command analyses a file and a bundled network', () => {
  const analyze = (...args) =>
    spawnSync(bin, ['analyze', ...args], { cwd: folder, encoding: 'utf8' });
  writeFileSync(join(folder, 'line.csv'), 'ann,bob\nbob,spy\nspy,cat\ncat,dan\ndan,eve\n');
  expect(analyze('line.csv', '--adversaries', 'spy').stdout).toContain('sees 60% of payments');
  const paper = ['--cost', 'paper', '--amount', '1'];
  expect(
    analyze('--network', 'synthetic-1200', '--adversaries', 'degree:1%', ...paper).stdout,
  ).toContain('These 12 nodes');
});

test('the installed command serves the page', async ({ page }) => {
  const server = spawn(bin, ['--port', '0'], { cwd: folder });
  try {
    const [greeting] = await once(server.stdout, 'data');
    await page.goto(/http\S+/.exec(String(greeting))[0]);
    await expect(result(page)).toContainText('These 2 nodes');
  } finally {
    server.kill();
  }
});
