import { useState } from 'react';
import { optionsOf, Segmented } from '../../kit/controls';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { type Experiment, useExperiment } from './experiment';
import styles from './experiments.module.css';
import { Gallery } from './Gallery';
import { Results } from './Results';
import { SweepForm } from './SweepForm';
import { useSweepTools } from './useSweepTools';

type Panel = 'figure' | 'form';
const PANELS = optionsOf<Panel>({ figure: 'Figure', form: 'Set up' });

export function ExperimentsPage() {
  const shown = useExperiment();
  if (shown === 'gallery') return <Gallery />;
  return shown && <Bench key={shown.preset?.name} {...shown} />;
}

function Bench(experiment: Experiment) {
  useSweepTools(experiment);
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
