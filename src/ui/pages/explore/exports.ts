import type { Column } from '../../../engine/files/write/columns';
import type { WriteOptions } from '../../../engine/files/writeNetwork';
import { grownPositions } from '../../../engine/graph/growth';
import type { Positions } from '../../../engine/graph/topology';
import type { Scenario } from '../../../engine/scenario/scenario';
import { jsonText } from '../../../engine/storage/jsonText';
import {
  analysisCsv,
  placementRecords,
  recordsCsv,
  resultRecord,
} from '../../../report/results/record';
import type { Analysis, Question } from '../../../workers/jobs/analyze';
import { type Inspection, measureExposure } from '../../../workers/jobs/inspect';
import type { LoadedNetwork } from '../../../workers/jobs/loadNetwork';
import { growNetwork } from '../../../workers/jobs/sybils';
import { exportGraphPng } from '../../kit/canvas/exportGraphPng';
import { download, notify } from '../../kit/controls';
import { fileName } from '../../workspace/persistence/saveFile';
import { pool } from '../../workspace/pool';
import { layOut } from '../../workspace/queries/layout';
import { withOverall } from '../../workspace/queries/overall';

/** What Explore shows. The analysis is finished if there is an inspection. */
export interface Exported {
  scenario: Scenario;
  loaded: LoadedNetwork;
  positions: Positions | null;
  adversaries: string[];
  analysis?: Analysis;
  inspection?: Inspection;
  asked?: Question;
}

export async function exportGraph(shown: Exported, format: WriteOptions['format']): Promise<void> {
  const { scenario, loaded, inspection, adversaries } = shown;
  const topology = await growNetwork(pool, loaded.topology, scenario);
  // The whole network is laid out only once other work is done, and a table holds no positions.
  const laidOut = shown.positions ?? (format === 'csv' ? null : await layOut(loaded.topology));
  const positions = laidOut && grownPositions(topology, laidOut);
  const name = fileName(scenario, `${topology.added ? '-with-additions' : ''}.${format}`);
  const isAdversary = new Set(adversaries);
  const nodeColumns: Column[] = [
    { name: 'adversary', values: topology.ids.map((id) => Number(isAdversary.has(id))) },
    ...(loaded.synthetic ? [{ name: 'synthetic', values: topology.ids.map(() => 1) }] : []),
    ...(inspection ? await exposureColumns(inspection) : []),
  ];
  const text = await pool.run('files.write', topology, { format, positions, nodeColumns });
  download(name, new Blob([text]));
  if (!inspection) notify('Exported without per-node results, as there is no finished analysis.');
}

async function exposureColumns(inspection: Inspection): Promise<Column[]> {
  const { intercepted, named, meanBits } = await measureExposure(pool, inspection);
  return [
    { name: 'intercepted', values: intercepted },
    { name: 'identified', values: named },
    { name: 'mean_entropy_bits', values: meanBits },
  ];
}

export async function exportResult(
  shown: Exported,
  format: 'csv' | 'json' | 'placements',
): Promise<void> {
  const { scenario, loaded, inspection, asked } = shown;
  if (!shown.analysis || !inspection || !asked) return;
  const analysis = await withOverall({ asked, analysis: shown.analysis });
  const subject = {
    network: { ...loaded, topology: inspection.topology },
    settings: inspection.settings,
  };
  if (format === 'placements') {
    const rows = recordsCsv(placementRecords(analysis, subject));
    return download(fileName(scenario, '-placements.csv'), new Blob([rows]));
  }
  const text =
    format === 'csv'
      ? analysisCsv(analysis, subject)
      : `${jsonText(resultRecord(analysis, subject))}\n`;
  download(fileName(scenario, `-result.${format}`), new Blob([text]));
}

export async function exportView({ scenario }: Exported): Promise<void> {
  download(fileName(scenario, '.png'), await exportGraphPng());
}
