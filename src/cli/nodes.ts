import { Command } from 'commander';
import { InputError } from '../engine/errors';
import { answerNodes, NODES_OPTIONS, nodesSteps } from '../library/nodes';
import { printAnswer, write } from './output';
import { addScenarioFlags, forEachScenario } from './scenarioOptions';

export function nodesCommand(): Command {
  const command = new Command('nodes')
    .option('--where <filter>', 'only the nodes that pass, as in "address=tor and degree>10"')
    .option('--sort <column>', 'the largest first, but text and entropy rise; add :asc or :desc')
    .option('--group-by <column>', 'rank groups by what each sees alone: a column, or address/16')
    .option('--csv', 'print the table as CSV');
  return addScenarioFlags(command, NODES_OPTIONS)
    .description('list the nodes that take part, with the exposure of each')
    .action((files, flags) => {
      if (flags.csv && (flags.json || flags.overview || flags.adversaries?.length > 1)) {
        throw new InputError(
          '--csv prints one table, so it takes no --json, --overview or second --adversaries.',
        );
      }
      return forEachScenario(files, flags, nodesSteps, async (scenario, options) => {
        const answer = await answerNodes(scenario, options);
        return flags.csv ? write(answer.csv()) : printAnswer(answer, flags);
      });
    });
}
