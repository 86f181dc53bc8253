import { Sparkles, Undo2 } from 'lucide-react';
import { useCallback, useEffect, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import { formatShare } from '../../../engine/format';
import { SUGGESTION_PARAMETERS, type Suggestion } from '../../../engine/questions/channels';
import type { NodeReport } from '../../../engine/questions/nodeReport';
import type { Scenario } from '../../../engine/scenario/scenario';
import { formatSuspicion, helps } from '../../../report/results/node';
import type { Inspection } from '../../../workers/jobs/inspect';
import { suggestChannels } from '../../../workers/jobs/questions';
import { createBrowserPool } from '../../../workers/pool/browserPool';
import { Button, Note, notify, ProgressBar } from '../../kit/controls';
import { useAnalysis } from '../../workspace/analysisStore';
import { useNodeName } from '../../workspace/nodeNames';
import { pool } from '../../workspace/pool';
import { changeScenario, useScenario } from '../../workspace/scenarioStore';
import { Piece } from '../answer/Piece';
import { edit } from '../editor/actions';
import { setOverlay } from '../graph/overlayStore';
import styles from './advice.module.css';
import { type Inspector, useInspected } from './useInspected';

interface SuggestionsProps {
  node: string;
  /** The node's report as things are; null while that is being worked out. */
  now: NodeReport<string> | null;
  isSeen: boolean;
}

interface Tried {
  peer: string;
  scenario: Scenario;
  before: NodeReport<string> | null;
}

/** Asked for by a button and for one analysis only, since every candidate costs a whole analysis. */
export function Suggestions({ node, now, isSeen }: SuggestionsProps) {
  const inspection = useAnalysis((state) => state.inspection);
  const scenario = useScenario();
  const nameOf = useNodeName();
  const [askedFor, setAskedFor] = useState<Inspection | null>(null);
  const [tried, setTried] = useState<Tried | null>(null);
  const trying = tried?.scenario === scenario ? tried : null;
  useEffect(() => {
    if (!trying) return;
    setOverlay({ paths: [{ nodes: [node, trying.peer], tone: 'success', noArrows: true }] });
    return () => setOverlay({ paths: [] });
  }, [node, trying]);
  if (!isSeen && !trying) return null;

  const tryIt = (peer: string) =>
    openChannel(node, peer).then(
      () => setTried({ peer, scenario: useScenario.getState(), before: now }),
      (error) => notify(messageOf(error), { tone: 'error' }),
    );
  return (
    <Piece isStale={false}>
      <h2 className={styles.heading}>New channels that would help</h2>
      {trying && (
        <div className={styles.row}>
          <Note>
            These figures include a new channel to <bdi>{nameOf(trying.peer)}</bdi>.
            {now &&
              trying.before &&
              ` Suspicion goes from ${formatSuspicion(trying.before.suspicion)} to ${formatSuspicion(now.suspicion)}.`}
          </Note>
          <Button icon={Undo2} onClick={() => useScenario.temporal.getState().undo()}>
            Take it back
          </Button>
        </div>
      )}
      {trying && nameOf(trying.peer) !== trying.peer && (
        <code className={styles.key}>{trying.peer}</code>
      )}
      {now && askedFor === inspection ? (
        <Trials node={node} now={now} onTry={tryIt} />
      ) : (
        <Button icon={Sparkles} disabled={!now?.entropy} onClick={() => setAskedFor(inspection)}>
          Suggest channels
        </Button>
      )}
    </Piece>
  );
}

/** One undoable step. The adversaries become a list, so that a rule does not pick them anew. */
async function openChannel(node: string, peer: string): Promise<void> {
  const { inspection } = useAnalysis.getState();
  if (!inspection) return;
  const { settings, adversaries } = inspection;
  const topology = await pool.run('questions.addChannel', inspection.topology, {
    settings,
    adversaries,
    node,
    peer,
  });
  if (useAnalysis.getState().inspection !== inspection) return;
  changeScenario({ adversaries }, 'try channel');
  edit(() => ({ topology }), { gesture: 'try channel' });
}

interface TrialsProps {
  node: string;
  now: NodeReport<string>;
  onTry(peer: string): void;
}

function Trials({ node, now, onTry }: TrialsProps) {
  const inspect: Inspector<Suggestion[]> = useCallback(
    (inspection, signal, onProgress) => {
      const trialPool = createBrowserPool(pool.size);
      const wanted = { node, count: SUGGESTION_PARAMETERS.candidates.default, trialPool };
      return suggestChannels(pool, inspection, wanted, {
        signal,
        onProgress: ({ suggestions }) => onProgress?.(suggestions),
      }).finally(() => trialPool.close());
    },
    [node],
  );
  const { value, isFinal, error } = useInspected(inspect);
  const nameOf = useNodeName();
  if (error) return <Note tone="error">{error}</Note>;
  const suggestions = value ?? [];
  if (isFinal && suggestions.length === 0)
    return <Note>It has a channel to every honest node already.</Note>;
  const done = suggestions.filter(({ report }) => report).length / (suggestions.length || 1);
  return (
    <>
      <table aria-label="Channels tried" aria-busy={!isFinal} className={styles.table}>
        <thead>
          <tr>
            <th scope="col">Channel to</th>
            <th scope="col">Seen</th>
            <th scope="col">Named</th>
            <th scope="col">Suspicion</th>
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
      {!isFinal && <ProgressBar label="Trying channels" done={done} />}
      {isFinal && !suggestions.some(({ report }) => helps(report, now)) && (
        <Note>None of these channels would help.</Note>
      )}
      <Note>
        Suspicion is the mean probability that the adversaries put on this node; lower is better.
        Each row is recomputed exactly, with both ends charging their usual fees. Only the best
        connected and best hidden peers are tried.
      </Note>
    </>
  );
}

function Effect({ report }: { report: NodeReport<string> | null }) {
  const figures = report && [
    formatShare(report.intercepted),
    formatShare(report.named),
    formatSuspicion(report.suspicion),
  ];
  return [0, 1, 2].map((column) => <td key={column}>{figures?.[column] ?? '…'}</td>);
}
