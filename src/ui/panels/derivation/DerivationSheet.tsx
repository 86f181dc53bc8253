import { useEffect, useRef, useState } from 'react';
import type { RankedObservation } from '../../../engine/analysis/observations';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import type { Derivation } from '../../../engine/explain/derivation';
import { nameIn } from '../../../engine/graph/nodeNames';
import { describeObservation } from '../../../engine/model/observation';
import { Note } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { Query } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import type { Inspecting } from '../../workspace/queries/analysis';
import { useAboutSelected, useObservations } from '../../workspace/queries/observations';
import { useWorkspace } from '../../workspace/workspace';
import { Spoiler } from '../spoiler/Spoiler';
import styles from './derivation.module.css';
import { Bayes, Entropy } from './Formulas';
import { Likelihood } from './Likelihood';
import { RuledOut, SuspectTable } from './Tables';

type Subject = Inspecting<{ observation: RankedObservation<string> }>;

const derivationQuery = new Query<Subject, Derivation>(
  ({ inspection, observation }, { signal }) => {
    const { topology, ...study } = inspection;
    return pool.run('explain.derivation', topology, { ...study, observation }, { signal });
  },
);

/** How the posterior of the selected observation comes about. */
export default function DerivationSheet({
  scrollsIntoView = false,
}: {
  scrollsIntoView?: boolean;
}) {
  const { screen } = useWorkspace();
  const isUnseen = useObservations().value?.length === 0;
  const { shown, isStale, value, message } = useAboutSelected(derivationQuery);
  // A term that is replaced under the pointer never hears that the pointer has left.
  useEffect(() => value && (() => screen.setState({ pointed: null })), [screen, value]);

  const section = useRef<HTMLElement>(null);
  const hasArrived = Boolean(shown ?? message);
  useEffect(() => {
    if (scrollsIntoView && hasArrived) section.current?.scrollIntoView({ block: 'nearest' });
  }, [scrollsIntoView, hasArrived]);

  const note = isUnseen ? 'Nothing is intercepted, so there is nothing to work out.' : message;
  return (
    <Section isStale={isStale && !note}>
      <section ref={section} aria-label="The working" inert={isStale && !note}>
        {shown && !note ? (
          <Spoiler>
            <Steps {...shown.input} derivation={shown.value} />
          </Spoiler>
        ) : (
          <Note>{note ?? 'Working it out…'}</Note>
        )}
      </section>
    </Section>
  );
}

function Steps({ derivation, inspection, observation }: Subject & { derivation: Derivation }) {
  const { topology, settings } = inspection;
  const [chosen, choose] = useState<string | null>(null);
  const row = derivation.suspects.find(({ node }) => node === chosen) ?? derivation.suspects[0];
  const nameOf = (id: string) => nameIn(topology, id);
  const role = soughtRole(settings);
  const shared = { derivation, row, nameOf, role, settings };
  return (
    <div className={styles.derivation}>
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
