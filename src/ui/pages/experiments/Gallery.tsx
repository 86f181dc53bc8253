import { Shuffle, SlidersHorizontal } from 'lucide-react';
import type { Drawing } from '../../../engine/graph/topology';
import { GENERATORS, generate, parseSpec } from '../../../engine/networks/generators';
import { MEASURES } from '../../../engine/sweeps/measures';
import { generatorOf } from '../../../engine/sweeps/networks';
import { PRESET_GROUPS } from '../../../engine/sweeps/presets';
import type { Preset } from '../../../engine/sweeps/presets/preset';
import { type Sweep, variableOf } from '../../../engine/sweeps/sweep';
import { labelsOf } from '../../../report/sweeps/labels';
import { Badge, Button } from '../../kit/controls';
import { Thumbnail } from '../../panels/network/Thumbnail';
import { hrefOf } from '../../workspace/route';
import { routeOf } from './experiment';
import styles from './gallery.module.css';
import { sweepMyScenario } from './ownScenario';

export function Gallery() {
  return (
    <div className={styles.gallery}>
      <header>
        <div>
          <h2>Rerun the papers</h2>
          <p>
            Each study of{' '}
            <cite>
              On the Anonymity of Peer-To-Peer Network Anonymity Schemes Used by Cryptocurrencies
            </cite>{' '}
            and of <cite>Vida</cite>, computed in your browser. Change any setting, compare with the
            paper, and export the figure.
          </p>
        </div>
        <Button variant="primary" icon={SlidersHorizontal} onClick={sweepMyScenario}>
          Sweep my scenario
        </Button>
      </header>
      {PRESET_GROUPS.map(({ title, presets }) => (
        <section key={title} aria-label={title}>
          <h3>{title}</h3>
          <ul>
            {presets.map((preset) => (
              <Card key={preset.name} preset={preset} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

const samples = new Map<string, Drawing>();

/** A small network of the kind that the study runs on. Lightning's kind is scale-free. */
function pictureOf({ measure, scenario: { network } }: Sweep) {
  if (MEASURES[measure].of === 'mix') return <Shuffle aria-hidden />;
  const { sample } = generatorOf(network) ?? GENERATORS['scale-free'];
  const drawing = samples.get(sample) ?? generate(parseSpec(sample), 1);
  samples.set(sample, drawing);
  return <Thumbnail drawing={drawing} marked={['0']} />;
}

function Card({ preset }: { preset: Preset }) {
  const { source, title, question, sweep } = preset;
  const labels = labelsOf(sweep, sweep.axis);
  const range = `${labels[0].replace(/ sat$/, '')} to ${labels.at(-1)?.replace(/^Lightning in /, '')}`;
  const { name, parameter } = variableOf(sweep, sweep.axis.name);
  return (
    <li>
      <a href={hrefOf(routeOf(preset))} className={styles.card}>
        <span className={styles.source}>
          {source}
          {sweep.scenario.network.kind === 'catalogue' && <Badge>Real data</Badge>}
        </span>
        <span className={styles.title}>
          <strong>{title}</strong>
          {pictureOf(sweep)}
        </span>
        <span>{question}</span>
        <small>{name === 'network' ? range : `${parameter.label}: ${range}`}</small>
      </a>
    </li>
  );
}
