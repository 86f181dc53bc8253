import { Command } from 'commander';
import { resultRecord } from '../engine/analysis/resultRecord';
import { counted, formatBits, formatShare } from '../engine/format';
import { nodeNamer, resolveNodes } from '../engine/graph/nodeNames';
import { SUGGESTION_PARAMETERS } from '../engine/questions/channels';
import type { NodeReport } from '../engine/questions/nodeReport';
import { formatSuspicion, helps, nodeSentence } from '../engine/questions/wording';
import { reportOnNode, type Suggestion, suggestChannels } from '../workers/jobs/questions';
import { schemeInWords } from './analysisReport';
import { analyzeEach } from './analyze';
import { addParameterFlags } from './options';
import { printJson, printLines, table, warn } from './output';
import {
  addScenarioFlags,
  openScenario,
  type ScenarioOptions,
  showStage,
  warnOfIdleFlags,
  warnOfPlacements,
} from './scenarioOptions';

interface Options extends ScenarioOptions {
  node: string;
  candidates?: number;
  suggest?: boolean;
}

export function nodeCommand(): Command {
  const command = addScenarioFlags(new Command('node'))
    .description('report what the adversaries learn about one node')
    .requiredOption('--node <name>', 'its id or alias')
    .option('--suggest', 'also try new channels, and rank them');
  return addParameterFlags(command, SUGGESTION_PARAMETERS).action(
    async (files: string[], options: Options) => {
      const scenario = await openScenario(files, options);
      const [node] = resolveNodes(scenario.network.topology, [options.node]);
      warnOfIdleFlags(options, [scenario]);
      await analyzeEach(
        scenario,
        options,
        async (pool, { analysis, settings, network, inspection: placed }) => {
          warnOfPlacements(analysis);
          const name = nodeNamer(network.topology);
          const adversaries = placed.adversaries.filter((id) => id !== node);
          if (adversaries.length < placed.adversaries.length) {
            warn(`${name(node)} is among the adversaries, and is taken as honest here.`);
          }
          const inspection = { ...placed, adversaries };
          const report = await reportOnNode(pool, inspection, node);
          const count = options.candidates ?? SUGGESTION_PARAMETERS.candidates.default;
          const onProgress = showStage;
          const suggestions =
            options.suggest || options.candidates
              ? await suggestChannels(pool, inspection, { node, count }, { onProgress })
              : undefined;
          if (options.json) {
            const own = { node, adversaries, ...report, suggestions };
            return printJson(resultRecord(own, settings, network));
          }
          await printLines([
            nodeSentence(name(node), report, settings),
            `Against ${counted(adversaries.length, 'adversary', 'adversaries')}, under ${schemeInWords(settings)}.`,
            ...(network.synthetic ? ['This network is synthetic.'] : []),
            ...sections(report, name, suggestions).flatMap((rows) =>
              rows.length > 1 ? ['', ...table(rows)] : [],
            ),
            '',
            'Suspicion is the mean probability that the adversaries put on this node; lower is better.',
            ...(suggestions ? [verdictOn(suggestions, report)] : []),
          ]);
        },
      );
    },
  );
}

function verdictOn([best]: Suggestion[], now: NodeReport<string>): string {
  return helps(best?.report ?? null, now)
    ? `The best of these channels is to ${best.peer}.`
    : 'None of these channels would help.';
}

function sections(
  report: NodeReport<string>,
  name: (id: string) => string,
  suggestions: Suggestion[] = [],
) {
  const figures = ({ intercepted, named, suspicion, entropy }: NodeReport<string>) => [
    formatShare(intercepted),
    formatShare(named),
    formatSuspicion(suspicion),
    entropy ? formatBits(entropy.median) : 'none seen',
  ];
  return [
    [
      [
        'Channels',
        'Seen',
        'Named',
        'Suspicion',
        'Median entropy',
        suggestions.length > 0 ? 'Tried because' : '',
      ],
      ['as they are', ...figures(report)],
      ...suggestions.flatMap(({ peer, why, report }) =>
        report ? [[`+ ${name(peer)}`, ...figures(report), why]] : [],
      ),
    ],
    [
      ['Hidden by', 'Mean probability'],
      ...report.cover.map((one) => [name(one.node), formatShare(one.probability)]),
    ],
    [
      ['Nearest adversary', 'Seen', 'Suspicion'],
      ...report.relays.map((one) => [
        name(one.node),
        formatShare(one.intercepted),
        formatSuspicion(one.suspicion),
      ]),
    ],
  ];
}
