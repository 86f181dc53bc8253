import { useLayoutEffect, useState } from 'react';
import { optionsOf, Segmented } from '../../kit/controls';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { type Experiment, followAddress, useExperiment } from './experimentStore';
import styles from './experiments.module.css';
import { Gallery } from './Gallery';
import { Results } from './Results';
import { SweepForm } from './SweepForm';

type Panel = 'figure' | 'form';
const PANELS = optionsOf<Panel>({ figure: 'Figure', form: 'Set up' });

export function ExperimentsTab() {
  useLayoutEffect(followAddress, []);
  const { experiment } = useExperiment();
  if (experiment === undefined) return null;
  return experiment ? <Bench key={experiment.preset?.name} {...experiment} /> : <Gallery />;
}

function Bench(experiment: Experiment) {
  const [panel, setPanel] = useState<Panel>('figure');
  return (
    <div className={styles.bench} data-panel={panel}>
      <div className={styles.switch} data-controls>
        <Segmented label="Panel" value={panel} options={PANELS} onChange={setPanel} />
      </div>
      <div className={styles.form} data-controls>
        <ErrorBoundary>
          <SweepForm sweep={experiment.sweep} />
        </ErrorBoundary>
      </div>
      <div className={styles.sheet}>
        <ErrorBoundary>
          <Results {...experiment} />
        </ErrorBoundary>
      </div>
    </div>
  );
}
