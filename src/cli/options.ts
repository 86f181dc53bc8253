import { type Command, Option } from 'commander';
import { InputError } from '../engine/errors';
import { describeRange, flagName, parseValue } from '../engine/parameters';
import type { OptionTable } from '../library/options';
import { warn } from './output';

/** A checked flag for each option. One left out stays undefined, so a scenario's value holds. */
export function addFlags(
  command: Command,
  { parameters = {}, switches = {}, texts = {} }: OptionTable,
): Command {
  for (const [name, parameter] of Object.entries(parameters)) {
    const flag = `--${flagName(name)}`;
    if ('isSwitch' in parameter) {
      command.addOption(new Option(flag, parameter.help).preset('yes'));
      continue;
    }
    const usual = parameter.default === '' ? '' : `; default ${parameter.default}`;
    const help = `${parameter.help} [${describeRange(parameter)}${usual}]`;
    command.addOption(
      new Option(`${flag} <value>`, help).argParser((text) => parseValue(parameter, text, flag)),
    );
  }
  for (const [name, help] of Object.entries(switches)) command.option(`--${flagName(name)}`, help);
  for (const [name, help] of Object.entries(texts))
    command.option(`--${flagName(name)} <value>`, help);
  return command;
}

/** Commander would take the next flag for a missing value, and drop all but the last of several. */
export function guardValues(command: Command): Command {
  for (const option of command.options.filter(({ required }) => required)) {
    const name = option.name();
    let times = 0;
    command.on(`option:${name}`, (value: string) => {
      if (value.startsWith('--')) throw new InputError(`--${name} needs a value before ${value}.`);
      if (++times !== 2 || option.variadic || ['adversaries', 'set'].includes(name)) return;
      const advice =
        name === 'vary'
          ? 'Give the second as --series.'
          : 'For several values, see anonscope sweep --help.';
      warn(`Only the last --${name} counts. ${advice}`);
    });
  }
  return command;
}
