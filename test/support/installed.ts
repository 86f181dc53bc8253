import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new project into which the built package has been packed and installed. */
export function installPackage() {
  const project = mkdtempSync(join(tmpdir(), 'anonscope-user-'));
  const npm = (args) => execSync(`npm ${args} --silent`, { cwd: project, encoding: 'utf8' });
  // From a copy with no scripts, since some versions of npm would build again under other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  const copy = join(project, 'copy');
  for (const path of ['dist', 'docs']) cpSync(path, join(copy, path), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  const packed = npm('pack ./copy').trim();
  rmSync(copy, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  npm(`install --offline --no-audit --no-fund ./${packed}`);
  return project;
}

/** What a script prints. It fails if the process does not end by itself. */
export function runNode(cwd, ...args) {
  return execFileSync(process.execPath, args, { cwd, encoding: 'utf8', timeout: 120_000 });
}
