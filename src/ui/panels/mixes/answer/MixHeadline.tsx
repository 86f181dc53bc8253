import { counted, formatBits, formatShare, suspectsAt } from '../../../../engine/format';
import type { Disclosure } from '../../../../engine/mixes/disclosure';
import { METHOD_NAMES } from '../../../../report/results/disclosure';
import { Badge, Note } from '../../../kit/controls';
import { Fading, Section } from '../../../kit/layout/Section';
import { StatusLine } from '../../../workspace/jobs';
import { useScenario } from '../../../workspace/workspace';
import explore from '../../answer/answer.module.css';
import { type Shown, useAttack, useCheckpoints, useTrace } from '../attack';
import { useMixSetting } from '../mixSettings';
import { usePlayer } from '../stage/player';
import { MixField } from '../steps/MixField';
import styles from './answer.module.css';

/** How the run stands, the answer in a sentence, its figures, and the assumption behind them. */
export function MixHeadline() {
  const { shown, isStale } = useAttack();
  const isPlaying = usePlayer((state) => state.isPlaying);
  const sentence = shown && sentenceOf(shown);
  const isFinal = !isStale && !shown?.isProvisional;
  return (
    <Section>
      <AttackStatus />
      <p role="status" aria-label="Result" className="visually-hidden">
        {shown &&
          isFinal &&
          !isPlaying &&
          `${sentence?.join('')} ${doubtAbout(shown.result) ?? ''}`.trim()}
      </p>
      {shown && sentence && (
        <Fading isStale={isStale} isEstimate={shown.isProvisional}>
          <p className={explore.sentence} aria-hidden>
            {sentence[0]}
            <strong>{sentence[1]}</strong>
            {sentence[2]}
          </p>
          <Figures {...shown} />
        </Fading>
      )}
      <AssumedContacts />
    </Section>
  );
}

function sentenceOf({ trace, result, isProvisional }: Shown): [string, string, string] {
  const { observedRounds, target, scored, predicted, actual } = result;
  const after = `After ${counted(observedRounds, 'round')}, `;
  const red = trace.receiverIds[target];
  if (scored === 0) return [`${after}no message has reached ${red ?? 'anyone'}.`, '', ''];
  const messages = counted(scored, 'message') + (red === undefined ? '' : ` to ${red}`);
  const share = actual?.share ?? predicted;
  if (share === null) return [`${after}the attack guesses who sent the ${messages}.`, '', ''];
  return [
    `${after}the attack ${actual ? 'names' : 'expects to name'} the sender of `,
    `${isProvisional ? '≈' : ''}${formatShare(share)}`,
    ` of the ${messages}.`,
  ];
}

/** The first of the three jobs that is not done: the trace, the attack, or the earlier rounds. */
function AttackStatus() {
  const tracing = useTrace().job;
  const { job: attacking, shown, isStale } = useAttack();
  const lookingBack = useCheckpoints().job;
  const isSimulated = useScenario(({ mix }) => mix.trace === null);
  const job = [tracing, attacking].find(({ status }) => status !== 'done') ?? lookingBack;
  const method = shown ? METHOD_NAMES[shown.result.method] : ' ';
  const doubt = shown && doubtAbout(shown.result);
  return (
    <StatusLine
      job={job}
      doing={job === tracing ? 'Simulating traffic' : 'Attacking'}
      isEstimate={!isStale && shown?.isProvisional}
    >
      <Badge tone="accent">{isSimulated ? 'Simulated traffic' : 'Imported trace'}</Badge>
      {doubt ? (
        <span className={styles.doubt}>{doubt}</span>
      ) : (
        <span>{method[0].toUpperCase() + method.slice(1)}</span>
      )}
    </StatusLine>
  );
}

function Figures({ trace, result, isProvisional }: Shown) {
  const { predicted, actual, agreement, posterior } = result;
  const entropy = posterior?.entropy;
  const isUnsampled = result.method === 'baseline' || result.method === 'beliefs';
  const rough = isProvisional ? '≈' : '';
  const suspects = entropy && suspectsAt(entropy.median);
  const missing = isProvisional || result.scored === 0 ? 'not yet' : 'gives none';
  const figures = [
    {
      name: 'Predicted',
      value: predicted !== null && rough + formatShare(predicted),
      detail: predicted === null ? missing : 'to be right',
      help: 'The share of its guesses that the attack expects to be right.',
    },
    {
      name: 'Actual',
      value: actual && rough + formatShare(actual.share),
      detail: actual
        ? `${Math.floor(100 * actual.low)}–${Math.ceil(100 * actual.high)}%`
        : trace.truth
          ? 'not yet'
          : 'not known',
      help: 'The share of guesses that are right, with its 95% interval.',
    },
    {
      name: 'Repeat runs',
      value: agreement
        ? agreement.agree
          ? 'Agree'
          : 'Differ'
        : !isProvisional && isUnsampled && 'Not needed',
      detail: agreement
        ? `chains ${formatShare(Math.max(0, agreement.gap), 0)} apart`
        : isProvisional || !isUnsampled
          ? 'not yet'
          : 'nothing is sampled',
      help: 'A sampler is random, so it runs as four independent chains, which should reach the same answer. More samples help.',
    },
    {
      name: 'Median entropy',
      value: entropy && rough + formatBits(entropy.median),
      detail: entropy ? `like ${suspects} ${suspects === '1' ? 'suspect' : 'suspects'}` : missing,
      help: 'What the attacker still does not know about a message’s sender.',
    },
  ];
  return (
    <dl className={explore.figures}>
      {figures.map(({ name, value, detail, help }) => (
        <div key={name} title={help}>
          <dt>{name}</dt>
          <dd>
            <output aria-label={name} aria-live="off">
              {value || '–'}
            </output>
          </dd>
          <dd>{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A prediction this far past the actual success's interval is called overconfident. */
const OVERCONFIDENCE = 0.06;

function doubtAbout({ agreement, predicted, actual, assumedContacts }: Disclosure): string | null {
  if (agreement?.agree === false) return 'The chains disagree, so the probabilities are too high.';
  if (!actual || predicted === null || predicted <= actual.high + OVERCONFIDENCE) return null;
  return `Overconfident: ${assumedContacts === null ? 'try a larger prior' : 'assume more contacts'}.`;
}

function AssumedContacts() {
  const attack = useMixSetting('attack');
  const isAuto = useMixSetting('assumedContacts') === 'auto';
  const hasPrior = useMixSetting('prior') !== 'auto';
  const { shown, isStale } = useAttack();
  const used = shown?.result.assumedContacts ?? null;
  if (attack !== 'red-blue' && attack !== 'black-box') return null;
  if (hasPrior) return <Note>The prior that you set replaces the assumed number of contacts.</Note>;
  const estimate =
    used === null
      ? 'To be estimated from the trace.'
      : `Estimated from the trace: ${Number(used.toFixed(1))} for each sender.`;
  return (
    <div className={styles.assumption}>
      <MixField name="assumedContacts" />
      <Fading isStale={isAuto && isStale && used !== null}>
        <Note>
          {isAuto ? estimate : 'Too few make the attack overconfident. “auto” estimates it.'}
        </Note>
      </Fading>
    </div>
  );
}
