import type { Column } from '../../../engine/files/write/columns';
import type { WriteOptions } from '../../../engine/files/writeNetwork';
import { jsonText } from '../../../engine/storage/jsonText';
import { analysisCsv, resultRecord } from '../../../report/results/record';
import { type Inspection, measureExposure } from '../../../workers/jobs/inspect';
import { exportGraphPng } from '../../kit/canvas/exportGraphPng';
import { download, notify } from '../../kit/controls';
import { useNetwork } from '../../panels/network/networkStore';
import { useAnalysis } from '../analysisStore';
import { pool } from '../pool';
import { fileName } from './saveFile';

export async function exportGraph(format: WriteOptions['format']): Promise<void> {
  const { loaded, positions } = useNetwork.getState();
  if (!loaded) return;
  const { topology } = loaded;
  const { inspection, adversaries } = useAnalysis.getState();
  const name = fileName(`.${format}`);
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

export function exportResult(format: 'csv' | 'json'): void {
  const { analysis, inspection } = useAnalysis.getState();
  const { loaded } = useNetwork.getState();
  if (!analysis || !inspection || !loaded) return;
  const subject = { network: loaded, settings: inspection.settings };
  const text =
    format === 'csv'
      ? analysisCsv(analysis, subject)
      : `${jsonText(resultRecord(analysis, subject))}\n`;
  download(fileName(`-result.${format}`), new Blob([text]));
}

export async function exportView(): Promise<void> {
  download(fileName('.png'), await exportGraphPng());
}
