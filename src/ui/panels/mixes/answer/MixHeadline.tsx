import { counted, formatBits, formatShare, suspectsAt } from '../../../../engine/format';
import type { Disclosure } from '../../../../engine/mixes/disclosure';
import { METHOD_NAMES } from '../../../../report/results/disclosure';
import { Badge, Button, Note, ProgressBar } from '../../../kit/controls';
import { useScenario } from '../../../workspace/scenarioStore';
import explore from '../../answer/answer.module.css';
import type { Shown } from '../attackStore';
import { cancelAttack, restartAttack, useAttack } from '../followAttack';
import { useMixSetting } from '../mixSettings';
import { usePlayer } from '../stage/player';
import { MixField } from '../steps/MixField';
import styles from './answer.module.css';

/** How the run stands, the answer in a sentence, its figures, and the assumption behind them. */
export function MixHeadline() {
  const shown = useAttack((state) => state.shown);
  const isStale = useAttack((state) => state.isStale);
  const isPlaying = usePlayer((state) => state.isPlaying);
  const sentence = shown && sentenceOf(shown);
  const isFinal = !isStale && !shown?.isProvisional;
  return (
    <div className={explore.piece}>
      <RunStatus />
      <p role="status" aria-label="Result" className="visually-hidden">
        {shown &&
          isFinal &&
          !isPlaying &&
          `${sentence?.join('')} ${doubtAbout(shown.result) ?? ''}`.trim()}
      </p>
      {shown && sentence && (
        <div aria-busy={isStale} className={explore.fading} data-estimate={shown.isProvisional}>
          <p className={explore.sentence} aria-hidden>
            {sentence[0]}
            <strong>{sentence[1]}</strong>
            {sentence[2]}
          </p>
          <Figures {...shown} />
        </div>
      )}
      <AssumedContacts />
    </div>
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

function RunStatus() {
  const { status, shown, isStale, progress, error } = useAttack((state) => state);
  const isSimulated = useScenario(({ mix }) => mix.trace === null);
  if (status === 'failed' || status === 'cancelled') {
    return (
      <>
        <div className={explore.status}>
          <Badge>{status === 'failed' ? 'No result' : 'Cancelled'}</Badge>
          {shown && <span>Earlier rounds are left out.</span>}
          <Button onClick={restartAttack}>Run again</Button>
        </div>
        {error && <Note tone="error">{error}</Note>}
      </>
    );
  }
  if (shown && !progress) {
    const method = METHOD_NAMES[shown.result.method];
    const doubt = doubtAbout(shown.result);
    return (
      <div className={explore.status} aria-busy={isStale}>
        <Badge tone="accent">{isSimulated ? 'Simulated traffic' : 'Imported trace'}</Badge>
        {doubt ? (
          <span className={styles.doubt}>{doubt}</span>
        ) : (
          <span>{method[0].toUpperCase() + method.slice(1)}</span>
        )}
      </div>
    );
  }
  const doing = progress?.doing ?? 'Starting';
  return (
    <div className={explore.status}>
      {status === 'retracing' ? (
        <Badge tone="accent">Final</Badge>
      ) : (
        <Badge tone="warning">{isStale ? 'Updating' : 'Provisional'}</Badge>
      )}
      <span>{doing}…</span>
      <Button variant="quiet" onClick={cancelAttack}>
        Cancel
      </Button>
      <ProgressBar label={doing} done={progress?.done ?? 0} />
    </div>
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
  const used = useAttack(({ shown }) => shown?.result.assumedContacts ?? null);
  const isStale = useAttack((state) => state.isStale);
  if (attack !== 'red-blue' && attack !== 'black-box') return null;
  if (hasPrior) return <Note>The prior that you set replaces the assumed number of contacts.</Note>;
  const estimate =
    used === null
      ? 'To be estimated from the trace.'
      : `Estimated from the trace: ${Number(used.toFixed(1))} for each sender.`;
  return (
    <div className={styles.assumption}>
      <MixField name="assumedContacts" />
      <div aria-busy={isAuto && isStale && used !== null} className={explore.fading}>
        <Note>
          {isAuto ? estimate : 'Too few make the attack overconfident. “auto” estimates it.'}
        </Note>
      </div>
    </div>
  );
}
