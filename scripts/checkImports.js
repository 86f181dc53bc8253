import { readdirSync, readFileSync } from 'node:fs';
import { importFaults } from './imports.js';

const files = readdirSync('src', { recursive: true })
  .filter((path) => /\.(tsx?|css)$/.test(path))
  .map((path) => `src/${path.replaceAll('\\', '/')}`);
const faults = importFaults(
  Object.fromEntries(files.map((path) => [path, readFileSync(path, 'utf8')])),
);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
