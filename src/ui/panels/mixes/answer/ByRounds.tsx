import { formatCount, formatShare } from '../../../../engine/format';
import { isolated } from '../../../../engine/isolates';
import { roundCount } from '../../../../engine/mixes/trace';
import { BoxPlot, WHISKER_RULE } from '../../../../report/figures/BoxPlot';
import type { BoxPlotData } from '../../../../report/figures/boxLayout';
import { boxTable, Chart, inPercent, LinePlot, type LineSeries } from '../../../kit/charts';
import { Section } from '../../../kit/layout/Section';
import { checkpointRounds, useAttack, useCheckpoints } from '../attack';

const ROUNDS = 'Rounds observed';
const SUCCESS_COLUMNS = ['Predicted', 'Actual', 'Low', 'High'];
const MIN_SINGLE_SHARE = 0.25;

function useRunByRounds() {
  const { shown, isStale } = useAttack();
  const { checkpoints } = useCheckpoints();
  if (!shown) return null;
  const { trace, result } = shown;
  const to = result.target < 0 ? '' : ` to ${isolated(trace.receiverIds[result.target])}`;
  return {
    ...shown,
    isStale,
    to,
    planned: checkpointRounds(roundCount(trace)),
    at: (rounds: number) =>
      rounds <= result.observedRounds
        ? checkpoints.find((one) => one.observedRounds === rounds)
        : undefined,
  };
}

/** Each box is a fresh attack on only the first so many rounds. */
export function EntropyByRounds() {
  const run = useRunByRounds();
  if (!run || (run.result.attack !== 'red-blue' && run.result.attack !== 'black-box')) return null;
  // The round shown borrows the place of the next checkpoint.
  const now = run.result.observedRounds;
  const next = run.planned.find((rounds) => rounds >= now);
  const data: BoxPlotData = {
    xLabel: ROUNDS,
    groups: run.planned
      .map((rounds) => (rounds === next ? now : rounds))
      .map((rounds) => ({
        label: formatCount(rounds),
        boxes: [{ entropy: run.at(rounds)?.entropy }],
      })),
  };
  return (
    <Section isStale={run.isStale}>
      <Chart
        title="Entropy against rounds observed"
        caption={`Over all messages${run.to} so far. ${WHISKER_RULE}`}
        provenance={run.provenance}
        table={() => boxTable(data)}
      >
        {(canvas) => <BoxPlot {...canvas} {...data} />}
      </Chart>
    </Section>
  );
}

export function SuccessByRounds() {
  const run = useRunByRounds();
  if (!run || (!run.trace.truth && run.result.method === 'baseline')) return null;
  // How many messages are twins is luck, and would pass for the attack getting better or worse.
  // Where most are, though, the rest are too few to stand for them.
  const skipsTwins = run.result.withoutTwins.scored >= MIN_SINGLE_SHARE * run.result.scored;
  const scope = `Over all messages${run.to} so far${skipsTwins ? ', except twins' : ''}.`;
  const reached = [...new Set([...run.planned, run.result.observedRounds])]
    .sort((a, b) => a - b)
    .flatMap((rounds) => run.at(rounds) ?? [])
    .map((checkpoint) => ({ ...checkpoint, ...(skipsTwins && checkpoint.withoutTwins) }));
  const series: LineSeries[] = [
    {
      name: 'Predicted',
      dashed: true,
      points: reached.flatMap(({ observedRounds: x, predicted: y }) =>
        y === null ? [] : { x, y },
      ),
    },
    {
      name: 'Actual',
      points: reached.flatMap(({ observedRounds: x, actual }) =>
        actual ? { x, y: actual.share, band: [actual.low, actual.high] } : [],
      ),
    },
  ];
  const { truth } = run.trace;
  return (
    <Section isStale={run.isStale}>
      <Chart
        title={truth ? 'Predicted against actual success' : 'Predicted success'}
        caption={`${scope} ${truth ? 'The band is a 95% interval.' : 'This trace holds no truth to check it against.'}`}
        provenance={run.provenance}
        table={() => ({
          columns: [ROUNDS, ...SUCCESS_COLUMNS],
          formats: inPercent(...SUCCESS_COLUMNS),
          shortNames: { [ROUNDS]: 'Rounds' },
          rows: reached.map(({ observedRounds, predicted, actual }) => [
            observedRounds,
            predicted,
            ...[actual?.share, actual?.low, actual?.high].map((share) => share ?? null),
          ]),
        })}
      >
        {(canvas) => (
          <LinePlot
            {...canvas}
            series={truth ? series : series.slice(0, 1)}
            x={{ label: ROUNDS, domain: [0, roundCount(run.trace)] }}
            y={{ label: 'Guesses right', domain: [0, 1], format: (share) => formatShare(share) }}
          />
        )}
      </Chart>
    </Section>
  );
}
