import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { build, preview } from 'vite';
import { installPackage } from '../test/support/installed';

const SCRIPT = `
import { analyze, disclose, generate, readNetwork } from 'anonscope';
const square = await readNetwork(new File(['a,b\\nb,d\\na,c\\nc,d\\n'], 'square.csv'));
const routed = await analyze(square, { adversaries: 'b' });
const ring = await generate('ring:10');
const stems = await analyze(ring, { scheme: 'dandelion', pf: 0, adversaries: 'random:1' });
const mix = await disclose(null, { rounds: 6, attack: 'sda' });
const byPath = await readNetwork('square.csv').catch((error) => error.message);
document.body.textContent = [1 / routed.intercepted, 1 / stems.intercepted, mix.rounds].map(Math.round) + ' ' + byPath;
`;

test('the installed library runs in a page that Vite has bundled', async ({ page }) => {
  const root = installPackage();
  writeFileSync(join(root, 'main.js'), SCRIPT);
  writeFileSync(join(root, 'index.html'), '<body><script type="module" src="./main.js"></script>');
  const config = { root, configFile: false, logLevel: 'error' } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator('body')).toHaveText(
      '6,9,6 A browser cannot open the path square.csv. Pass a File or a Blob.',
      { timeout: 30_000 },
    );
  } finally {
    await server.close();
    rmSync(root, { recursive: true });
  }
});
