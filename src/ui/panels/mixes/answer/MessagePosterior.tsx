import { formatBits, formatShare } from '../../../../engine/format';
import { isolated } from '../../../../engine/isolates';
import { positionOf, suspectsOf } from '../../../../engine/mixes/disclosure';
import { roundOf } from '../../../../engine/mixes/trace';
import { roundName } from '../../../../report/results/disclosure';
import { Chart, inPercent } from '../../../kit/charts';
import { Button } from '../../../kit/controls';
import { Section } from '../../../kit/layout/Section';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { useAttack } from '../attack';
import { selectedOutputOf } from '../mixSettings';
import { shortName } from '../names';
import { useTruthLabel } from '../useTruth';
import { Absent } from './Absent';
import styles from './answer.module.css';
import { namesRem, SenderRows } from './SenderRows';

const BARS = 5;
const PLOT_REM = 6.5;
const TITLE_AND_CAPTION_REM = 3.6;

/** Who sent the chosen message. */
export function MessagePosterior() {
  const { changeMix } = useWorkspace();
  const { shown, isStale } = useAttack();
  const truthLabel = useTruthLabel();
  const output = useScenario(({ mix }) => {
    if (!shown) return null;
    const { observedRounds } = shown.result;
    return selectedOutputOf(shown.trace, { ...mix.settings, observedRounds });
  });
  if (!shown) return null;
  const { trace, result, provenance } = shown;
  const plotRem = PLOT_REM + namesRem(trace, BARS);
  const chartRem = plotRem + TITLE_AND_CAPTION_REM;
  if (output === null) {
    return (
      <Section isStale={isStale}>
        <Absent title="Who sent it?" reason="No message left in this round." heightRem={chartRem} />
      </Section>
    );
  }

  const receiver = trace.receiver[output];
  const to = trace.receiverIds[receiver];
  const round = result.observedRounds - 1;
  const place = output - trace.outputStart[round] + 1;
  const title = `Who sent this message to ${isolated(to)}?`;
  const position = positionOf(result, output);
  const input = truthLabel ? trace.truth?.[output] : undefined;
  const sentIn = input === undefined ? 0 : roundOf(trace.inputStart, input);
  const truth =
    input === undefined
      ? ''
      : ` ${truthLabel}: ${isolated(trace.senderIds[trace.sender[input]])}` +
        `${sentIn < round ? `, in ${roundName(trace, sentIn)}` : ''}.`;

  if (position < 0 || !result.posterior) {
    const reason =
      position < 0
        ? `Red-Blue traces only the messages to ${isolated(trace.receiverIds[result.target])}.`
        : `The guess is ${isolated(trace.senderIds[result.guesses[position]])}.`;
    return (
      <Section isStale={isStale}>
        <Absent
          title={title}
          reason={reason + truth}
          heightRem={position < 0 || shown.isProvisional ? chartRem : 0}
        >
          {position < 0 && (
            <Button onClick={() => changeMix({ target: trace.receiverIds[receiver] })}>
              Make {shortName(to)} Red
            </Button>
          )}
        </Absent>
      </Section>
    );
  }

  const suspects = suspectsOf(result, output);
  const entropy = `Entropy: ${formatBits(result.posterior.entropyBits[position])}.`;
  const bars = suspects.slice(0, BARS).map(({ sender, probability }) => ({
    name: trace.senderIds[sender],
    value: probability,
  }));
  const rest = 1 - bars.reduce((total, bar) => total + bar.value, 0);
  const others = rest >= 0.005 ? ` All others: ${formatShare(rest)}.` : '';
  return (
    <Section isStale={isStale}>
      <div className={styles.bySender}>
        <Chart
          title={title}
          caption={`${shown.isProvisional ? 'Provisional. ' : ''}${entropy}${others}${truth}`}
          provenance={`Message ${place} of ${roundName(trace, round)}. ${provenance}`}
          heightRem={plotRem}
          table={() => ({
            columns: ['Sender', 'Probability'],
            formats: inPercent('Probability'),
            rows: suspects.map(({ sender, probability }) => [trace.senderIds[sender], probability]),
          })}
        >
          {(canvas) => {
            const { palette, fontSize: em } = canvas;
            const bar = { y: -0.5 * em, height: em, rx: 3 };
            return (
              <SenderRows
                {...canvas}
                trace={trace}
                label={title}
                rows={bars}
                room={BARS}
                textOf={({ value }) => formatShare(value)}
              >
                {({ value }, x) => (
                  <>
                    <rect {...bar} x={x(0)} width={x(1) - x(0)} fill={palette.sunken} />
                    <rect
                      {...bar}
                      x={x(0)}
                      width={Math.max(1, x(value) - x(0))}
                      fill={palette.accent}
                    />
                  </>
                )}
              </SenderRows>
            );
          }}
        </Chart>
      </div>
    </Section>
  );
}
