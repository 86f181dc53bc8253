import { Command } from 'commander';
import { reportLines } from '../engine/files/report';
import { printJson, printLines, showProgress } from './output';
import { readFiles } from './readFiles';

export function infoCommand(): Command {
  return new Command('info')
    .description('report what a network file holds, and what was skipped')
    .argument('<files...>', 'a network, with any companion files')
    .option('--directed', 'read an edge list as directed')
    .option('--json', 'print one JSON object')
    .action(async (paths: string[], options: { directed?: boolean; json?: boolean }) => {
      const { readNetwork } = await import('../engine/files/readNetwork');
      const { report } = await readNetwork(await readFiles(paths), {
        directed: options.directed,
        onProgress: ({ doing, done }) => showProgress(doing, done),
      }).finally(() => showProgress(null));
      const edges = report.unit === 'edge' ? report.channels : undefined;
      await (options.json ? printJson({ ...report, edges }) : printLines(reportLines(report)));
    });
}
