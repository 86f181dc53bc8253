import { expect, test } from 'vitest';
import { importFaults } from '../scripts/imports.js';

const cycleIn = (folder) => [expect.stringContaining(`A cycle between the parts of ${folder}:`)];

test.each([
  "import { a } from '../a/one';",
  "import type { A } from '../a/one';",
  "export * from '../a/one';",
  "export type { A } from '../a';",
  "const lazy = () => import('../a/one');",
  "type A = import('../a/one').A;",
  "import styles from '../a/a.module.css';",
])('two folders form a cycle through %s', (back) => {
  const forth = { 'src/engine/a/one.ts': "import '../b/two';" };
  expect(importFaults({ ...forth, 'src/engine/b/two.ts': `// ${back}` })).toEqual([]);
  expect(importFaults({ ...forth, 'src/engine/b/other.ts': back })).toEqual(cycleIn('src/engine'));
});

test('a cycle is found at any depth, though no two files import each other', () => {
  const faults = importFaults({
    'src/ui/panels/mixes/a/deep/one.ts': "import '../../b/deep/two';",
    'src/ui/panels/mixes/b/other/three.ts': "import '../../c/four';",
    'src/ui/panels/mixes/c/five.ts': "import '../a/six';",
  });
  expect(faults).toEqual(cycleIn('src/ui/panels/mixes'));
});

test('a file may gather the folders beside it, unless they import it back', () => {
  const files = (imported) => ({
    'src/engine/schemes/registry.ts': "import './stem/model';",
    'src/engine/schemes/stem/model.ts': `import '../${imported}';`,
  });
  expect(importFaults(files('scheme'))).toEqual([]);
  expect(importFaults(files('registry'))).toEqual(cycleIn('src/engine/schemes'));
});

test.each([
  ['src/ui/kit/a.ts', '../panels/b', 'panels comes after kit'],
  ['src/engine/a.ts', '../report/b', 'report comes after engine'],
  ['src/ui/misc/a.ts', '../kit/b', 'src/ui/misc has no place'],
  ['src/engine/graph/a.ts', 'node:fs', 'src/engine may not'],
  ['src/ui/app/a.ts', '../../cli/b', 'src/ui may not'],
])('%s may not import %s', (file, imported, fault) => {
  expect(importFaults({ [file]: `import '${imported}';` })).toEqual([
    expect.stringContaining(fault),
  ]);
});
