// Builds dist/library: one file for Node, one for browsers, and the type declarations.
// Each file holds its worker as text, so a user's bundler has no second file to find.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { keepConstants } from './keepConstants.js';

const OUT = 'dist/library';

const PLATFORMS = {
  node: {
    worker: 'src/workers/pool/nodeWorker.ts',
    pool: 'src/workers/pool/nodePool.ts',
    urlOf: (text) =>
      `new URL('data:text/javascript;base64,' + Buffer.from(${text}).toString('base64'))`,
  },
  browser: {
    worker: 'src/workers/pool/browserWorker.ts',
    pool: 'src/workers/pool/browserPool.ts',
    urlOf: (text) => `URL.createObjectURL(new Blob([${text}], { type: 'text/javascript' }))`,
  },
};

/** An entry with all that it imports, as the text of one module. */
async function bundle(platform, entry, { minify = false, plugins = [] }) {
  const isNode = platform === 'node';
  const result = await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [keepConstants, ...plugins],
    ssr: { noExternal: true },
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      minify,
      target: 'es2023',
      ...(isNode ? { ssr: entry } : { lib: { entry, formats: ['es'] } }),
      rolldownOptions: { output: { codeSplitting: false, minify } },
    },
  });
  // Only Node's own modules are required, and neither a worker nor a bundle has a file's address.
  const { code } = [result].flat()[0].output[0];
  return code.replace(/(createRequire|\w+)\(import\.meta\.url\)/g, (call, name) =>
    name === 'fileURLToPath' ? call : `${name}(process.execPath)`,
  );
}

async function buildFor(platform) {
  const { worker, pool, urlOf } = PLATFORMS[platform];
  const text = JSON.stringify(await bundle(platform, worker, { minify: true }));
  const inlineWorker = {
    name: 'inline-worker',
    enforce: 'pre',
    transform(code, id) {
      if (!id.endsWith(pool)) return null;
      const inlined = code.replace(/new URL\('.*?', import\.meta\.url\)/, 'WORKER_URL');
      if (inlined === code) throw new Error(`${pool} no longer names its worker by a URL.`);
      return `const WORKER_URL = ${urlOf('WORKER_TEXT')};\n${inlined}`;
    },
  };
  const code = await bundle(platform, 'src/index.ts', { plugins: [inlineWorker] });
  writeFileSync(`${OUT}/${platform}.js`, `const WORKER_TEXT = ${text};\n${code}`);
}

/** Keeps the declarations that the entry leads to, with the endings that Node's resolution needs. */
function buildTypes() {
  const emitted = mkdtempSync(join(tmpdir(), 'anonscope-types-'));
  const tsc = join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc');
  const flags = '--noCheck --noEmit false --emitDeclarationOnly --rootDir . --outDir'.split(' ');
  execFileSync(process.execPath, [tsc, ...flags, emitted], { stdio: 'inherit' });
  const modules = new Set(['index']);
  for (const module of modules) {
    const text = readFileSync(join(emitted, 'src', `${module}.d.ts`), 'utf8').replace(
      /(from |import\()(['"])(\..*?)\2/g,
      (_, lead, quote, path) => {
        modules.add(join(dirname(module), path));
        return `${lead}${quote}${path}.js${quote}`;
      },
    );
    const file = join(OUT, 'types', `${module}.d.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  rmSync(emitted, { recursive: true });
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
for (const platform of Object.keys(PLATFORMS)) await buildFor(platform);
buildTypes();
