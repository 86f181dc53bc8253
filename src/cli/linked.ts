import { Command } from 'commander';
import { resultRecord } from '../engine/analysis/resultRecord';
import { formatBits, formatShare } from '../engine/format';
import { defaultsOf } from '../engine/parameters';
import { LINKED_PARAMETERS } from '../engine/questions/linked';
import { linkedAssumptions, linkedSentence } from '../engine/questions/wording';
import { linkTransactions } from '../workers/jobs/questions';
import { forEachResult } from './analyze';
import { addParameterFlags, givenValues } from './options';
import { printJson, printLines, showProgress, table } from './output';
import { addScenarioFlags, type ScenarioOptions, warnOfPlacements } from './scenarioOptions';

export function linkedCommand(): Command {
  const command = addScenarioFlags(new Command('linked')).description(
    'simulate what several transactions of one sender reveal',
  );
  return addParameterFlags(command, LINKED_PARAMETERS).action(
    async (files: string[], options: ScenarioOptions) => {
      await forEachResult(
        files,
        options,
        async (pool, { analysis, settings, network, inspection }) => {
          warnOfPlacements(analysis);
          const linked = {
            ...defaultsOf(LINKED_PARAMETERS),
            ...givenValues(LINKED_PARAMETERS, options),
          };
          const result = await linkTransactions(pool, inspection, linked, {
            onProgress: ({ done }) => showProgress('Simulating', done),
          });
          if (options.json) {
            const own = { adversaries: analysis.adversaries, missed: linked.missed, ...result };
            return printJson(resultRecord(own, settings, network));
          }
          const rows = result.steps.map(
            ({ transactions, entropy, meanMargin, named, namedMargin }) => [
              String(transactions),
              formatBits(entropy.median),
              `${entropy.mean.toFixed(2)} ± ${meanMargin.toFixed(2)}`,
              `${formatShare(named)} ± ${formatShare(namedMargin)}`,
            ],
          );
          await printLines([
            linkedSentence(result, linked, settings),
            '',
            ...table([['Linked', 'Median entropy', 'Mean', 'Named'], ...rows]),
            '',
            ...linkedAssumptions(linked, settings),
            ...(network.synthetic ? ['This network is synthetic.'] : []),
          ]);
        },
      );
    },
  );
}
