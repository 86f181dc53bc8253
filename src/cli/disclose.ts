import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { InputError, messageOf } from '../engine/errors';
import {
  ATTACK_PARAMETERS,
  DEFAULT_MIX,
  type MixSettings,
  PAPER_MIX,
  SIMULATION_PARAMETERS,
} from '../engine/mixes/mixScenario';
import type { Trace } from '../engine/mixes/trace';
import { flagName } from '../engine/parameters';
import { disclose } from '../workers/jobs/disclose';
import type { Pool } from '../workers/pool/pool';
import { disclosureJson, disclosureLines } from './disclosureOutput';
import { addParameterFlags, givenValues, WORKERS, withPool } from './options';
import { printJson, printLines, showProgress } from './output';
import { readFiles } from './readFiles';

const FLAGS = { ...SIMULATION_PARAMETERS, ...ATTACK_PARAMETERS };

interface Options {
  paper?: boolean;
  marginals?: boolean;
  saveTrace?: string;
  json?: boolean;
  workers?: number;
}

export function discloseCommand(): Command {
  const command = new Command('disclose')
    .description('Run a disclosure attack on a mix trace, read from a file or simulated.')
    .argument('[trace]', 'a JSON or CSV trace; without one, a mix is simulated');
  return addParameterFlags(command, { ...FLAGS, workers: WORKERS })
    .option('--paper', "simulate the Vida paper's set-up; other flags change it")
    .option('--save-trace <file>', 'write the trace to a new file: CSV if it ends in .csv, or JSON')
    .option('--marginals', 'with --json, add every link probability and profile')
    .option('--json', 'print one JSON object')
    .action((path: string | undefined, options: Options) =>
      withPool(options.workers, (pool) => run(pool, path, options)),
    );
}

async function run(pool: Pool, path: string | undefined, options: Options): Promise<void> {
  const settings: MixSettings = {
    ...(options.paper ? PAPER_MIX : DEFAULT_MIX.settings),
    ...givenValues(FLAGS, options),
  };
  const [simulating] = Object.keys(givenValues(SIMULATION_PARAMETERS, options));
  if (path !== undefined && (simulating || options.paper)) {
    throw new InputError(
      `--${flagName(simulating ?? 'paper')} describes a simulated mix. Leave out it or ${path}.`,
    );
  }
  if (options.marginals && !options.json) throw new InputError('--marginals needs --json.');
  const trace =
    path === undefined
      ? await pool.run('mixes.simulate', null, settings)
      : await pool.run('mixes.readTrace', null, (await readFiles([path]))[0]);
  if (options.saveTrace) await save(pool, trace, options.saveTrace);
  const result = await disclose(pool, trace, settings, {
    marginals: options.marginals,
    previews: false,
    onProgress: ({ stage, done }) =>
      showProgress(stage === 'sampling' ? 'Sampling' : 'Inferring contacts', done),
  });
  if (options.json) await printJson(disclosureJson(trace, result));
  else await printLines(disclosureLines(trace, result, path ?? 'Simulated mix'));
}

async function save(pool: Pool, trace: Trace, path: string): Promise<void> {
  const text = await pool.run('mixes.writeTrace', trace, /\.csv$/i.test(path) ? 'csv' : 'json');
  await writeFile(path, text, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'EEXIST'
        ? `${path} already exists. Choose another name, or remove it.`
        : `${path} cannot be written (${messageOf(error)}).`,
    );
  });
}
