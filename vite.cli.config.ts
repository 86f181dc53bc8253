import { defineConfig } from 'vite';
import { keepConstants } from './scripts/keepConstants.js';

// Everything is bundled, so the installed package has no dependencies to fetch.
export default defineConfig({
  publicDir: false,
  plugins: [keepConstants],
  ssr: { noExternal: true },
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: { main: 'src/cli/main.ts', worker: 'src/workers/pool/nodeWorker.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
