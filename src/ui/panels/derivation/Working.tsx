import { useEffect, useMemo, useRef, useState } from 'react';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import type { Derivation } from '../../../engine/explain/derivation';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { Observation } from '../../../engine/model/observation';
import { describeObservation } from '../../../engine/model/observation';
import type { Inspection } from '../../../workers/jobs/inspect';
import { Note } from '../../kit/controls';
import { useAnalysis } from '../../workspace/analysisStore';
import { pool } from '../../workspace/pool';
import { Piece, useHeld } from '../answer/Piece';
import { useAnswer } from '../graph/useAnswer';
import { Veil } from '../playback/Veil';
import { Bayes, Entropy } from './Formulas';
import { Likelihood } from './Likelihood';
import { RuledOut, SuspectTable } from './Tables';
import { clearTrace } from './tracing';
import styles from './working.module.css';

interface Sheet {
  working: Derivation;
  inspection: Inspection;
  observation: Observation<string>;
}

/** How the posterior of the selected observation comes about. */
export default function Working({ scrollsIntoView = false }: { scrollsIntoView?: boolean }) {
  const inspection = useAnalysis((state) => state.inspection);
  const observation = useAnalysis((state) => state.selected?.observation);
  const isUnseen = useAnalysis((state) => state.observations?.length === 0);
  const { value, error } = useAnswer(
    useMemo(() => {
      if (!inspection || !observation) return null;
      const { topology, ...setup } = inspection;
      return async (signal: AbortSignal): Promise<Sheet> => {
        const input = { ...setup, observation };
        const working = await pool.run('explain.working', topology, input, { signal });
        return { working, inspection, observation };
      };
    }, [inspection, observation]),
  );
  const { held, isStale } = useHeld(value ?? null);
  useEffect(() => value && clearTrace, [value]);

  const section = useRef<HTMLElement>(null);
  const hasArrived = Boolean(held ?? error);
  useEffect(() => {
    if (scrollsIntoView && hasArrived) section.current?.scrollIntoView({ block: 'nearest' });
  }, [scrollsIntoView, hasArrived]);

  const note = isUnseen ? 'Nothing is intercepted, so there is nothing to work out.' : error;
  return (
    <Piece isStale={isStale && !note}>
      <section ref={section} aria-label="The working" inert={isStale && !note}>
        {held && !note ? (
          <Veil>
            <Steps {...held} />
          </Veil>
        ) : (
          <Note>{note ?? 'Working it out…'}</Note>
        )}
      </section>
    </Piece>
  );
}

function Steps({ working, inspection: { topology, settings }, observation }: Sheet) {
  const [chosen, choose] = useState<string | null>(null);
  const row = working.suspects.find(({ node }) => node === chosen) ?? working.suspects[0];
  const nameOf = (id: string) => nameIn(topology, id);
  const role = soughtRole(settings);
  const shared = { working, row, nameOf, role, settings };
  return (
    <div className={styles.working}>
      <p>
        The observation <var>o</var>: <b>{describeObservation(observation, nameOf)}</b>. Choose a
        suspect <var>s</var>, and point at any term to see its paths.
      </p>
      <SuspectTable {...shared} onChoose={choose} />
      <Likelihood {...shared} />
      <Bayes {...shared} />
      <Entropy {...shared} />
      <RuledOut {...shared} />
    </div>
  );
}
