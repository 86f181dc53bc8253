import { readdirSync, readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { keepConstants } from './scripts/keepConstants.js';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // The xz decoder is WebAssembly, and some browsers hold workers to the page's policy.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  // KaTeX sets style attributes.
  "style-src-attr 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  // For the catalogue's downloads and the addresses that a user types.
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, since a static host sets no headers. The dev server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
    ),
};

const LICENSES = 'licenses.txt';
/** The service worker is built apart from the app, out of the Workbox packages. */
const workerPackages = new Set(['node_modules/workbox-core']);

const noteWorkerPackages: Plugin = {
  name: 'note-worker-packages',
  renderChunk(_code, { moduleIds }) {
    for (const id of moduleIds) {
      const folder = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0];
      if (folder) workerPackages.add(folder);
    }
  },
};

/** Vite's own list leaves out the packages that only workers use. */
const workerLicenses: Plugin = {
  name: 'worker-licenses',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      const list = bundle[LICENSES];
      if (list.type !== 'asset') return;
      for (const folder of [...workerPackages].sort()) {
        const read = (file: string) => readFileSync(`${folder}/${file}`, 'utf8');
        const { name, version, license } = JSON.parse(read('package.json'));
        const heading = `## ${name} - ${version} (${license})`;
        const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
        if (String(list.source).includes(heading)) continue;
        list.source += `\n${heading}\n\n${texts.map(read).join('\n')}`;
      }
    },
  },
};

const offline = VitePWA({
  // The page registers the service worker itself, after its first result.
  injectRegister: false,
  manifest: false,
  strategies: 'injectManifest',
  srcDir: 'src/ui/app',
  filename: 'sw.ts',
  injectManifest: {
    rollupFormat: 'iife',
    // Its build does not inherit --logLevel.
    buildPlugins: { vite: [{ name: 'quiet', config: () => ({ logLevel: 'warn' }) }] },
    globPatterns: ['**/*'],
    // Every browser that runs the app takes the woff2 fonts.
    globIgnores: ['**/*.{woff,ttf}'],
    maximumFileSizeToCacheInBytes: 20 << 20,
  },
});

export default defineConfig({
  // Relative addresses let the built app run from any sub-path.
  base: './',
  plugins: [react(), contentSecurityPolicy, workerLicenses, offline],
  worker: { format: 'es', plugins: () => [noteWorkerPackages, keepConstants] },
  build: {
    outDir: 'dist/app',
    // The oldest with all that the page calls, such as AbortSignal.any and popovers.
    target: ['chrome120', 'edge120', 'firefox125', 'safari17.4', 'ios17.4'],
    license: { fileName: LICENSES },
    // The budget is 300 kB after compression, which `npm run size` measures.
    chunkSizeWarningLimit: 900,
  },
});
