import { Command } from 'commander';
import { reportLines } from '../engine/files/report';
import { READ_OPTIONS } from '../library/files';
import { readImportReport } from '../library/networks';
import { addFlags } from './options';
import { IN_TERMINAL, printJson, printLines } from './output';

export function infoCommand(): Command {
  return addFlags(new Command('info'), READ_OPTIONS)
    .description('report what a network file holds, and what was skipped')
    .argument('<files...>', 'a network, with any companion files')
    .option('--json', 'print one JSON object')
    .action(async (paths: string[], flags) => {
      const report = await readImportReport(paths, { ...flags, ...IN_TERMINAL });
      await (flags.json ? printJson(report) : printLines(reportLines(report)));
    });
}
