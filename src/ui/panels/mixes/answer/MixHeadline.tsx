import {
  allowancesOf,
  assumptionRemark,
  comparisonPointer,
  disclosureHeadline,
  doubtAbout,
  METHOD_NAMES,
  twinsRemark,
} from '../../../../report/results/disclosure';
import { present } from '../../../../report/results/report';
import { Badge, Note } from '../../../kit/controls';
import { Fading, Section } from '../../../kit/layout/Section';
import { StatusLine } from '../../../workspace/jobs';
import { useScenario } from '../../../workspace/workspace';
import { HeadlineView } from '../../answer/HeadlineView';
import { type Shown, useAttack, useCheckpoints, useTrace } from '../attack';
import { useMixSetting } from '../mixSettings';
import { shortName } from '../names';
import { usePlayer } from '../stage/player';
import { MixField } from '../steps/MixField';
import styles from './answer.module.css';

/** How the run stands, the answer in a sentence, its figures, and the assumption behind them. */
export function MixHeadline() {
  const { shown, isStale } = useAttack();
  const isPlaying = usePlayer((state) => state.isPlaying);
  const headline = shown && disclosureHeadline(shown.trace, shown.result, shown.isProvisional);
  const isFinal = !isStale && !shown?.isProvisional;
  // A large trace's first preview is a baseline's, and its figures are still to come.
  const pointer =
    shown && !shown.isProvisional
      ? comparisonPointer(shown.trace, shown.result, '“Compare the attacks” below')
      : null;
  return (
    <Section>
      <AttackStatus />
      <p role="status" aria-label="Result" className="visually-hidden">
        {headline &&
          isFinal &&
          !isPlaying &&
          present(headline.sentence, ...headline.remarks, pointer).join(' ')}
      </p>
      {shown && headline && (
        <Fading isStale={isStale} isEstimate={shown.isProvisional}>
          <HeadlineView
            {...headline}
            sentence={withShortTarget(headline.sentence, shown)}
            isEstimate={shown.isProvisional}
          />
          <p className={styles.twins}>{pointer ?? twinsRemark(shown.result)}</p>
        </Fading>
      )}
      <AssumedContacts />
    </Section>
  );
}

/** In the headline's large type, a long name would break over several lines. */
function withShortTarget(sentence: string, { trace, result }: Shown): string {
  if (result.target < 0) return sentence;
  const name = trace.receiverIds[result.target];
  // A word joiner keeps the line from breaking after the ellipsis.
  return sentence.replaceAll(name, () => shortName(name).replace('…', '…\u2060'));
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

function AssumedContacts() {
  const attack = useMixSetting('attack');
  const assumed = useMixSetting('assumedContacts');
  const isAuto = assumed === 'auto';
  const hasPrior = useMixSetting('prior') !== 'auto';
  const { shown, isStale } = useAttack();
  const used = shown?.result.assumedContacts ?? null;
  if (attack !== 'red-blue' && attack !== 'black-box') return null;
  if (hasPrior) return <Note>The prior that you set replaces the assumed number of contacts.</Note>;
  const estimate =
    used === null
      ? shown?.result.nothingToFind
        ? 'Estimated from the trace: none so far.'
        : 'To be estimated from the trace.'
      : `Estimated from the trace: ${Number(used.toFixed(1))} for a sender who has any.`;
  const allowed = shown && allowancesOf(shown.result);
  return (
    <div className={styles.assumption}>
      <MixField name="assumedContacts" />
      <Fading isStale={isAuto && isStale && used !== null}>
        <Note>
          {isAuto ? estimate : assumptionRemark(assumed)}
          {allowed && ` Allowed for: ${allowed}.`}
        </Note>
      </Fading>
    </div>
  );
}
