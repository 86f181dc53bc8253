import { existsSync, readFileSync, statSync } from 'node:fs';
import { Command } from 'commander';
import { InputError, messageOf } from '../engine/errors';
import { exampleNamed, RULE_EXAMPLES } from '../engine/rules/examples';
import { describeMistake, mistakesIn, refuseFatalMistakes } from '../engine/rules/mistakes';
import type { RuleFile } from '../engine/rules/ruleFile';
import { rulesInWords } from '../engine/rules/sentences';
import { readRuleFile, refuseLargeRuleFile, ruleFileText } from '../engine/storage/ruleFile';
import { aligned } from '../report/results/plainText';
import { printLines, warn, write } from './output';

export function rulesCommand(): Command {
  return new Command('rules')
    .description('check a rule file and put it in words, or print an example to start from')
    .argument(
      '[file]',
      'a rule file or the name of an example; without one, the examples are listed',
    )
    .option('--json', 'print the rule file itself')
    .action((name: string | undefined, { json }) =>
      name === undefined ? listExamples() : show(name, json),
    );
}

/** Read once and at once, so that a pipe will do, and a mistake is told before any network is loaded. */
export function readSchemeFile(name: string): RuleFile {
  const example = exampleNamed(name);
  if (example && !statSync(name, { throwIfNoEntry: false })?.isFile()) return example;
  if (!existsSync(name)) {
    throw new InputError(
      `${name} does not exist. Check the path, or name an example: ${Object.keys(RULE_EXAMPLES).join(', ')}.`,
    );
  }
  refuseLargeRuleFile(statSync(name).size, name);
  try {
    return readRuleFile({ name, bytes: readFileSync(name) }, warn);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} cannot be read (${messageOf(error)}).`);
  }
}

export function addChance(text: string, earlier: Record<string, string> = {}) {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (!name) throw new InputError(`--set takes NAME=VALUE, as in --set p=0.3, not "${text}".`);
  return { ...earlier, [name.trim()]: value };
}

function listExamples(): Promise<void> {
  const rows = Object.entries(RULE_EXAMPLES).map(([name, { description = '' }]) => [
    name,
    description,
  ]);
  return printLines(aligned(rows));
}

async function show(name: string, asJson: boolean): Promise<void> {
  const file = readSchemeFile(name);
  refuseFatalMistakes(file);
  for (const mistake of mistakesIn(file)) warn(describeMistake(mistake));
  if (asJson) return write(ruleFileText(file));
  const parameters = Object.entries(file.parameters ?? {}).map(
    ([key, one]) => `--set ${key}=${one.default}`,
  );
  return printLines([[file.name, ...parameters].join(' '), ...rulesInWords(file)]);
}
