import { Command } from 'commander';
import { InputError } from '../engine/errors';
import { ATTACK_PARAMETERS } from '../engine/mixes/mixScenario';
import {
  attackRecord,
  attackTrace,
  DISCLOSE_OPTIONS,
  type DiscloseOptions,
  openTrace,
} from '../library/disclose';
import { withPool } from '../library/workers';
import { agreementTable, scoresTable } from '../report/results/attackComparison';
import { disclosureReport } from '../report/results/disclosure';
import { addFlags } from './options';
import { IN_TERMINAL, printJson, printReport, warn } from './output';
import { FORCE, saveFile } from './saveFile';

interface Flags extends DiscloseOptions {
  saveTrace?: string;
  force?: boolean;
  json?: boolean;
}

export function discloseCommand(): Command {
  return addFlags(new Command('disclose'), DISCLOSE_OPTIONS)
    .description('run a disclosure attack on a mix trace, read from a file or simulated')
    .argument('[trace]', 'a JSON or CSV trace; without one, a mix is simulated')
    .option('--save-trace <file>', 'write the trace to a new file: CSV if it ends in .csv, or JSON')
    .addOption(FORCE)
    .option('--json', 'print one JSON object')
    .action(run);
}

async function run(path: string | undefined, flags: Flags): Promise<void> {
  if (flags.marginals && !flags.json) throw new InputError('--marginals needs --json.');
  const options = { ...flags, ...IN_TERMINAL };
  const trace = await openTrace(path ?? null, options);
  if (flags.saveTrace) {
    const format = /\.csv$/i.test(flags.saveTrace) ? 'csv' : 'json';
    const text = await withPool(flags.workers, (pool) =>
      pool.run('mixes.writeTrace', trace, { format, isSimulated: path === undefined }),
    );
    await saveFile(flags.saveTrace, text, flags);
  }
  const unused = unusedPriorNote(flags);
  if (unused) warn(unused);
  const attacked = await attackTrace(trace, options);
  if (flags.json) return printJson(attackRecord(trace, attacked));
  const { result, comparison } = attacked;
  const report = disclosureReport(trace, result, path, flags);
  if (comparison) report.tables.unshift(scoresTable(comparison), agreementTable(comparison));
  await printReport(report);
}

function unusedPriorNote(flags: Flags): string | null {
  const { attack = ATTACK_PARAMETERS.attack.default, assumedContacts, prior, compare } = flags;
  const given = [
    ...(typeof assumedContacts === 'number' ? ['--assumed-contacts'] : []),
    ...(typeof prior === 'number' ? ['--prior'] : []),
  ];
  // A comparison runs the Vida attacks, whichever attack is chosen.
  const isRead = compare || attack === 'red-blue' || attack === 'black-box';
  if (isRead)
    return given.length > 1 ? '--assumed-contacts is ignored: --prior replaces it.' : null;
  if (given.length === 0) return null;
  return `${given.join(' and ')} ${given.length > 1 ? 'are' : 'is'} ignored: only red-blue and black-box use a prior, and ${attack} is a baseline.`;
}
