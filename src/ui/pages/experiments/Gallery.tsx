import { Shuffle, SlidersHorizontal } from 'lucide-react';
import { counted } from '../../../engine/format';
import type { Drawing } from '../../../engine/graph/topology';
import { ATTACK_PARAMETERS } from '../../../engine/mixes/mixScenario';
import { GENERATORS, generate, parseSpec } from '../../../engine/networks/generators';
import { schemeOf } from '../../../engine/schemes/registry';
import { MEASURES } from '../../../engine/sweeps/measures';
import { generatorOf } from '../../../engine/sweeps/networks';
import { STUDY_GROUPS } from '../../../engine/sweeps/presets';
import type { Study } from '../../../engine/sweeps/presets/preset';
import { type Sweep, variableOf } from '../../../engine/sweeps/sweep';
import { describeAdversaries } from '../../../report/results/provenance';
import { present } from '../../../report/results/report';
import { networkLabel } from '../../../report/results/values';
import { labelsOf } from '../../../report/sweeps/labels';
import { Badge, Button } from '../../kit/controls';
import { Thumbnail } from '../../panels/network/Thumbnail';
import { ownWorkspace } from '../../workspace/persistence/ownWork';
import { hrefOf } from '../../workspace/route';
import { lastScenarioTab } from '../lastScenarioTab';
import { routeOf } from './experiment';
import styles from './gallery.module.css';
import { sweepMyMix, sweepMyScenario } from './ownScenario';

export function Gallery() {
  return (
    <div className={styles.gallery}>
      <OwnStudy />
      <header>
        <div>
          <h2>Rerun the papers</h2>
          <p>
            Each study of{' '}
            <cite>
              On the Anonymity of Peer-To-Peer Network Anonymity Schemes Used by Cryptocurrencies
            </cite>{' '}
            and of <cite>Vida</cite>, and some from elsewhere, beside the published values.
          </p>
        </div>
      </header>
      {STUDY_GROUPS.map(({ title, studies }) => (
        <section key={title} aria-label={title}>
          <h3>{title}</h3>
          <ul>
            {studies.map((study) => (
              <Card key={study.name} study={study} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

/** The scenario of Explore or of Mixes, whichever was open last, and the way to make a study of it. */
function OwnStudy() {
  const isMix = lastScenarioTab() === 'mixes';
  return (
    <section aria-label="Your own study" className={styles.own}>
      <div>
        <h2>Your own study</h2>
        {isMix ? <OwnMix /> : <OwnNetwork />}
      </div>
      <Button
        variant="primary"
        icon={SlidersHorizontal}
        onClick={isMix ? sweepMyMix : sweepMyScenario}
      >
        Sweep my scenario
      </Button>
    </section>
  );
}

function OwnNetwork() {
  const { network, settings, adversaries } = ownWorkspace.now();
  const spies = present(
    describeAdversaries(adversaries),
    settings.sybils > 0 && counted(settings.sybils, 'Sybil'),
  );
  return (
    <>
      <p>
        Vary any setting of the scenario in Explore, pool placements for 95% intervals, and export
        the figure.
      </p>
      <p>
        <strong>{networkLabel(network)}</strong> under <strong>{schemeOf(settings).label}</strong>.
        Adversaries: {spies.join(', and ')}.
      </p>
    </>
  );
}

function OwnMix() {
  const { settings, trace } = ownWorkspace.now().mix;
  const traffic =
    trace?.name ?? `a simulated ${settings.mix} mix of ${counted(settings.users, 'user')}`;
  return (
    <>
      <p>Vary the rounds or another setting of the scenario in Mixes, and export the figure.</p>
      <p>
        <strong>{ATTACK_PARAMETERS.attack.choices[settings.attack]}</strong> on{' '}
        <strong>{traffic}</strong>.
      </p>
    </>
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

function Card({ study }: { study: Study }) {
  const {
    source,
    title,
    question,
    panels: [preset],
  } = study;
  const { sweep } = preset;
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
