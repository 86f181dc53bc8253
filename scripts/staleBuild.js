import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OUTPUTS = ['dist/app/sw.js', 'dist/cli/main.js', 'dist/library/node.js'];

const modified = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inside = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path));

/** Folders count as inputs too, since deleting a file changes only its folder. */
export function isBuildStale() {
  const settings = readdirSync(ROOT).filter((name) =>
    /^(vite\.|tsconfig|package|index)/.test(name),
  );
  const inputs = [
    ...settings,
    ...['src', 'public', 'scripts'].flatMap((top) => [top, ...inside(top)]),
  ];
  const builtAt = Math.min(...OUTPUTS.map(modified));
  return inputs.some((path) => modified(path) > builtAt);
}

/** For tests of what is built. */
export function refuseStaleBuild() {
  if (isBuildStale())
    throw new Error('The build is older than the source. Use `npm run test:unit`.');
}
