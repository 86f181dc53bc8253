import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { InputError } from '../engine/errors';
import {
  describeRange,
  flagName,
  numberParameter,
  type Parameter,
  parseValue,
  type ValuesOf,
} from '../engine/parameters';
import { createNodePool } from '../workers/pool/nodePool';
import type { Pool } from '../workers/pool/pool';
import { showProgress, warn } from './output';

export const WORKERS = numberParameter({
  label: 'Workers',
  help: 'How many threads to compute on.',
  default: availableParallelism(),
  min: 1,
  max: 256,
  whole: true,
});

/** A checked flag for each parameter. One left out stays undefined, so a scenario's value holds. */
export function addParameterFlags(command: Command, table: Record<string, Parameter>): Command {
  for (const [name, parameter] of Object.entries(table)) {
    const flag = `--${flagName(name)}`;
    const help = `${parameter.help} [${describeRange(parameter)}; default ${parameter.default}]`;
    command.addOption(
      new Option(`${flag} <value>`, help).argParser((text) => parseValue(parameter, text, flag)),
    );
  }
  return command;
}

/** Commander would take the next flag for a missing value, and drop all but the last of several. */
export function guardValues(command: Command): Command {
  for (const option of command.options.filter(({ required }) => required)) {
    const name = option.name();
    let times = 0;
    command.on(`option:${name}`, (value: string) => {
      if (value.startsWith('--')) throw new InputError(`--${name} needs a value before ${value}.`);
      if (++times !== 2 || option.variadic || name === 'adversaries') return;
      const advice =
        name === 'vary'
          ? 'Give the second as --series.'
          : 'For several values, see anonscope sweep --help.';
      warn(`Only the last --${name} counts. ${advice}`);
    });
  }
  return command;
}

/** The values of the table's flags that were given. */
export function givenValues<Table extends Record<string, Parameter>>(
  table: Table,
  options: object,
): Partial<ValuesOf<Table>> {
  const given = Object.entries(options).filter(([name]) => Object.hasOwn(table, name));
  return Object.fromEntries(given) as Partial<ValuesOf<Table>>;
}

/** Runs `work` with a pool, and ends the workers whatever happens. */
export async function withPool<T>(
  size: number | undefined,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  const pool = createNodePool(size ?? WORKERS.default);
  try {
    return await work(pool);
  } finally {
    showProgress(null);
    pool.close();
  }
}
