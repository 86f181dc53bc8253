import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { BUILT_IN_SCHEMES } from '../../src/engine/schemes/settings';

const SRC = fileURLToPath(new URL('../../src', import.meta.url));
const read = (file) => readFileSync(join(SRC, file), 'utf8');
const slashed = (path) => path.replaceAll('\\', '/');
const outsiders = readdirSync(SRC, { recursive: true })
  .map(slashed)
  .filter((file) => /\.tsx?$/.test(file) && !file.startsWith('engine/schemes/'));

/** What a file loads with it. Types load nothing. */
function importsOf(file) {
  return [...read(file).matchAll(/^(?:import|export) (?!type )[^;]*? from '(\.[^']*)'/gm)]
    .map(([, path]) => slashed(relative(SRC, join(SRC, dirname(file), `${path}.ts`))))
    .filter((path) => existsSync(join(SRC, path)));
}

const NAME = `'(?:${Object.keys(BUILT_IN_SCHEMES).join('|').replaceAll('+', '\\+')})'`;
const NAME_TEST = new RegExp(
  [
    `[sS]cheme\\w* [!=]== ${NAME}`,
    `${NAME}\\]\\.includes`,
    `switch \\([\\w.]*scheme\\)`,
    `[sS]cheme\\.(?:startsWith|includes)`,
  ].join('|'),
);

test('no code outside the schemes tests a scheme’s name', () => {
  expect("settings.scheme !== 'dandelion++'").toMatch(NAME_TEST);
  expect(outsiders.filter((file) => NAME_TEST.test(read(file)))).toEqual([]);
});

test('no code outside the schemes loads more of a scheme’s folder than its settings', () => {
  const reaches = outsiders.flatMap((file) =>
    importsOf(file)
      .filter((path) => /^engine\/schemes\/\w+\/(?!parameters|assumptions)/.test(path))
      .map((path) => `${file} > ${path}`),
  );
  // Probing is an attack on the privacy graph itself.
  expect(reaches).toEqual(['engine/probing/probing.ts > engine/schemes/stem/privacyGraph.ts']);
});

test('knowing the schemes loads none of their kernels', () => {
  const loaded = new Set(['engine/schemes/registry.ts', 'engine/scenario/additions.ts']);
  for (const file of loaded) for (const path of importsOf(file)) loaded.add(path);
  const own = [...loaded].filter((path) => /^engine\/schemes\/\w+\//.test(path));
  expect(own).toContain('engine/schemes/stem/declaration.ts');
  expect(own.filter((path) => !/\/(declaration|parameters|assumptions)\.ts$/.test(path))).toEqual(
    [],
  );
});
