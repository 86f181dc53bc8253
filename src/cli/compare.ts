import { Command } from 'commander';
import { resultRecord } from '../engine/analysis/resultRecord';
import { InputError } from '../engine/errors';
import { changesBetween, differencesBetween, type Side } from '../engine/questions/wording';
import { analyzeEach } from './analyze';
import { printJson, printLines } from './output';
import {
  addScenarioFlags,
  openScenario,
  type ScenarioOptions,
  warnOfIdleFlags,
} from './scenarioOptions';

export function compareCommand(): Command {
  return addScenarioFlags(new Command('compare'))
    .description('analyse twice, and put the differences in words')
    .option(
      '--versus <change...>',
      'what differs the second time: name=value for any flag above, or other files',
    )
    .action(
      async (files: string[], { versus, ...options }: ScenarioOptions & { versus?: string[] }) => {
        if (!versus) throw new InputError('Say what to compare with, as in --versus cost=lnd.');
        const flags = versus.map((word) => (/^[a-z-]+=/.test(word) ? `--${word}` : word));
        const second = addScenarioFlags(new Command()).parse(flags, { from: 'user' });
        const changes: ScenarioOptions = second.opts();
        const hasOwnNetwork = second.args.length > 0 || changes.generate || changes.network;
        const kept = hasOwnNetwork
          ? { ...options, generate: undefined, network: undefined }
          : options;
        const changedOptions = { ...kept, ...changes };
        const first = await openScenario(files, options);
        const other = await openScenario(hasOwnNetwork ? second.args : files, changedOptions);
        warnOfIdleFlags(changedOptions, [other, first]);
        const before = await sideOf(first, options);
        const after = await sideOf(other, changedOptions);

        const changed = changesBetween(before, after);
        const differences = differencesBetween(before, after);
        await (options.json
          ? printJson({ before: before.record, after: after.record, changed, differences })
          : printLines([
              changed.join('\n') || 'Both sides have the same settings and adversaries.',
              '',
              ...differences,
            ]));
      },
    );
}

async function sideOf(
  scenario: Awaited<ReturnType<typeof openScenario>>,
  options: ScenarioOptions,
): Promise<Side & { record: object }> {
  if ((options.adversaries?.length ?? 0) > 1) {
    throw new InputError('Give one set of adversaries, and the other as --versus adversaries=…');
  }
  const [{ analysis, settings, network }] = await analyzeEach(
    scenario,
    options,
    async (_, result) => result,
  );
  return {
    network: network.title,
    settings,
    result: analysis,
    record: resultRecord(analysis, settings, network),
  };
}
