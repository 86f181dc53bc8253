import { Command } from 'commander';
import { InputError } from '../engine/errors';
import { analyzeSteps } from '../library/analyze';
import { asOneRun } from '../library/options';
import {
  answerComparison,
  answerLinked,
  answerNode,
  LINKED_OPTIONS,
  linkedSteps,
  NODE_OPTIONS,
  nodeSteps,
} from '../library/questions';
import { openScenarios } from '../library/scenario';
import { withChanges } from '../library/scheme';
import { IN_TERMINAL, printAnswer, printJson, printLines } from './output';
import {
  addScenarioFlags,
  forEachScenario,
  type ScenarioFlags,
  scenarioFrom,
} from './scenarioOptions';

function commandAboutNode(name: string, nodeHelp: string): Command {
  return new Command(name)
    .option('--node <name>', nodeHelp)
    .option('--wallet-of <host>', 'instead of --node: a wallet whose one channel is to this node');
}

export function nodeCommand(): Command {
  const command = commandAboutNode(
    'node',
    "its id or alias [default: a saved scenario's node]",
  ).option(
    '--pays <list>',
    'also report on its payments to these ids or aliases, separated by commas',
  );
  return addScenarioFlags(command, NODE_OPTIONS)
    .description('report what the adversaries learn about one node')
    .action((files, flags) =>
      forEachScenario(files, flags, nodeSteps, async (scenario, options) =>
        printAnswer(await answerNode(scenario, options), flags),
      ),
    );
}

export function linkedCommand(): Command {
  const command = commandAboutNode('linked', 'follow this sender alone');
  return addScenarioFlags(command, LINKED_OPTIONS)
    .description('simulate what several transactions of one sender reveal')
    .action((files, flags) =>
      forEachScenario(files, flags, linkedSteps, async (scenario, options) =>
        printAnswer(await answerLinked(scenario, options), flags),
      ),
    );
}

export function compareCommand(): Command {
  return addScenarioFlags(new Command('compare'))
    .description('analyse twice, and put the differences in words')
    .option(
      '--versus <change...>',
      'what differs the second time: name=value for any flag above, or other files',
    )
    .action(compare);
}

async function compare(
  files: string[],
  { versus, ...flags }: ScenarioFlags & { versus?: string[] },
) {
  if (!versus) throw new InputError('Say what to compare with, as in --versus cost=lnd.');
  const words = versus.map((word) =>
    word.replace(/^set\.(?=.+=)/, 'set=').replace(/^[a-z-]+=/, '--$&'),
  );
  const other = addScenarioFlags(new Command()).parse(words, { from: 'user' });
  const changes: ScenarioFlags = other.opts();
  const hasOwnNetwork = other.args.length > 0 || changes.generate || changes.network;
  const kept = hasOwnNetwork ? { ...flags, generate: undefined, network: undefined } : flags;
  const changed = withChanges(kept, changes);
  const run = asOneRun({ ...IN_TERMINAL });
  const [before, after] = [flags, changed].map((side) => ({ ...optionsOf(side), ...run }));
  const [first, second] = await openScenarios(
    [
      [await scenarioFrom(files, flags), before],
      [await scenarioFrom(hasOwnNetwork ? other.args : files, changed), after],
    ],
    analyzeSteps,
  );
  const record = await answerComparison(first, second, after);
  if (flags.json) return printJson(record);
  const changesLine =
    record.changed.join('\n') || 'Both sides have the same settings and adversaries.';
  const assumes = record.assumes.length > 0 ? ['', ...record.assumes] : [];
  return printLines([changesLine, '', ...record.differences, ...assumes]);
}

function optionsOf({ adversaries = [], ...flags }: ScenarioFlags) {
  if (adversaries.length > 1) {
    throw new InputError('Give one set of adversaries, and the other as --versus adversaries=…');
  }
  return { ...flags, adversaries: adversaries[0] };
}
