// Installs whatever is missing, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: 'inherit' });
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}

if (process.argv.includes('--browser')) {
  const { findChromium } = await import('./browsers.js');
  if (!findChromium()) {
    const rootOnDebian = process.getuid?.() === 0 && existsSync('/etc/debian_version');
    run(
      rootOnDebian
        ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium-headless-shell'
        : 'npx playwright install chromium',
    );
  }
}
