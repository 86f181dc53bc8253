import { Sparkles, Undo2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { SUGGESTION_PARAMETERS, type Suggestion } from '../../../../engine/questions/channels';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import type { Addition } from '../../../../engine/scenario/additions';
import type { Scenario } from '../../../../engine/scenario/scenario';
import {
  ABOUT_SUSPICION,
  formatSuspicion,
  helps,
  NO_CHANNEL_HELPS,
  NODE_FIGURES,
} from '../../../../report/results/node';
import type { Inspection } from '../../../../workers/jobs/inspect';
import { suggestChannels } from '../../../../workers/jobs/questions';
import { createBrowserPool } from '../../../../workers/pool/browserPool';
import { Button, Note } from '../../../kit/controls';
import { Section } from '../../../kit/layout/Section';
import { type JobView, Query, StatusLine, useQuery } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { useAnalysis } from '../../../workspace/queries/analysis';
import { foreseeSteps } from '../../../workspace/queries/foresee';
import { useNodeName } from '../../../workspace/queries/nodeNames';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import styles from '../questions.module.css';

interface SuggestionsProps {
  node: string;
  /** The node's report as things are; null while that is being worked out. */
  now: NodeReport<string> | null;
  isSeen: boolean;
}

type Subject = { inspection: Inspection; node: string };

/** It remembers a few tables, so that taking a channel back brings its table back. */
const suggestionsQuery = new Query<Subject, Suggestion[]>(async ({ inspection, node }, control) => {
  const count = SUGGESTION_PARAMETERS.candidates.default;
  await foreseeSteps(({ suggestionSteps }) => suggestionSteps(inspection, count), control);
  const trialPool = createBrowserPool(pool.size);
  const wanted = { node, count, trialPool };
  return suggestChannels(pool, inspection, wanted, {
    signal: control.signal,
    onProgress({ suggestions, ...progress }) {
      control.onProgress(progress);
      if (suggestions) control.showSoon(() => suggestions);
    },
  }).finally(() => trialPool.close());
}, 3);

/** Asked for by a button and for one analysis only, since every candidate costs a whole analysis. */
export function Suggestions({ node, now, isSeen }: SuggestionsProps) {
  const { change } = useWorkspace();
  const additions = useScenario((scenario) => scenario.additions);
  const inspection = useAnalysis().value?.inspection;
  const nameOf = useNodeName();
  const heading = useRef<HTMLHeadingElement>(null);
  const [askedFor, setAskedFor] = useState<Inspection>();
  const [beforeTrying, setBeforeTrying] = useState(new Map<Addition, NodeReport<string>>());
  const subject = inspection && { inspection, node };
  const isAsked = subject && (askedFor === inspection || suggestionsQuery.known(subject));
  const job = useQuery(suggestionsQuery, isAsked ? subject : null);
  const tried = additions
    .filter((one) => one.kind === 'channel')
    .findLast(({ between }) => between.includes(node));
  const peer = tried?.between.find((end) => end !== node);
  if (!isSeen && !tried) return null;

  /** The button that was pressed is about to go, and the keyboard's focus must not go with it. */
  const changeKeepingFocus = (parts: Partial<Scenario>) => {
    heading.current?.focus();
    change(parts);
  };
  const tryIt = (other: string) => {
    const channel: Addition = { kind: 'channel', between: [node, other] };
    if (now) setBeforeTrying(new Map(beforeTrying).set(channel, now));
    changeKeepingFocus({ additions: [...additions, channel] });
  };
  const before = tried && beforeTrying.get(tried);
  return (
    <Section>
      <h2 ref={heading} tabIndex={-1} className={styles.heading}>
        New channels that would help
      </h2>
      {peer && (
        <div className={styles.row}>
          <Note>
            These figures include a new channel to <bdi>{nameOf(peer)}</bdi>.
            {now &&
              before &&
              ` Suspicion goes from ${formatSuspicion(before.suspicion)} to ${formatSuspicion(now.suspicion)}.`}
          </Note>
          <Button
            icon={Undo2}
            onClick={() =>
              changeKeepingFocus({ additions: additions.filter((one) => one !== tried) })
            }
          >
            Take it back
          </Button>
        </div>
      )}
      {peer && nameOf(peer) !== peer && <code className={styles.key}>{peer}</code>}
      {now && isAsked ? (
        <Trials job={job} now={now} onTry={tryIt} />
      ) : (
        <Button
          icon={Sparkles}
          disabled={!now?.entropy}
          onClick={() => {
            heading.current?.focus();
            setAskedFor(inspection);
          }}
        >
          Suggest channels
        </Button>
      )}
    </Section>
  );
}

interface TrialsProps {
  job: JobView<Suggestion[]>;
  now: NodeReport<string>;
  onTry(peer: string): void;
}

function Trials({ job, now, onTry }: TrialsProps) {
  const nameOf = useNodeName();
  const suggestions = job.value ?? [];
  const isFinal = job.status === 'done';
  if (isFinal && suggestions.length === 0)
    return <Note>It has a channel to every honest node already.</Note>;
  return (
    <>
      <table aria-label="Channels tried" aria-busy={!isFinal} className={styles.table}>
        <thead>
          <tr>
            <th scope="col">Channel to</th>
            {Object.keys(NODE_FIGURES).map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">None</th>
            <Effect report={now} />
            <td />
          </tr>
          {suggestions.map(({ peer, why, report }) => {
            return (
              <tr key={peer} data-helps={helps(report, now)}>
                <th scope="row" title={`${nameOf(peer)}: tried because it is ${why}`}>
                  <bdi>{nameOf(peer)}</bdi>
                </th>
                <Effect report={report} />
                <td>
                  {helps(report, now) && (
                    <Button aria-label={`Try it: ${nameOf(peer)}`} onClick={() => onTry(peer)}>
                      Try it
                    </Button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <StatusLine job={job} doing="Trying channels" />
      {isFinal && !suggestions.some(({ report }) => helps(report, now)) && (
        <Note>{NO_CHANNEL_HELPS}</Note>
      )}
      <Note>
        {ABOUT_SUSPICION} Each row is recomputed exactly, with both ends charging their usual fees.
        Only the best connected and best hidden peers are tried.
      </Note>
    </>
  );
}

function Effect({ report }: { report: NodeReport<string> | null }) {
  return Object.entries(NODE_FIGURES).map(([name, figure]) => (
    <td key={name}>{report ? figure(report) : '…'}</td>
  ));
}
