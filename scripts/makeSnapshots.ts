// Writes the synthetic networks in public/snapshots. Run with: npx tsx scripts/makeSnapshots.ts
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { layoutFrames } from '../src/engine/layout/layout';
import { makeLookalike } from '../src/engine/networks/lookalike';
import { drawChannels, SYNTHETIC_NETWORKS, syntheticPath } from '../src/engine/networks/synthetic';

for (const network of SYNTHETIC_NETWORKS) {
  const table = makeLookalike(network);
  const [layout] = [...layoutFrames(drawChannels(table).topology)].slice(-1);
  table.positions = Array.from(layout, (value) => Math.round(10 * value) / 10);
  const bytes = gzipSync(JSON.stringify(table), { level: 9 });
  writeFileSync(new URL(`../public/${syntheticPath(network)}`, import.meta.url), bytes);
  console.log(`${network.name}: ${table.ends.length / 2} channels, ${bytes.length} bytes`);
}
