import { CloudDownload, FlaskConical, Zap } from 'lucide-react';
import { type ReactNode, use, useId } from 'react';
import { messageOf } from '../../../engine/errors';
import { counted } from '../../../engine/format';
import {
  catalogueTitle,
  downloadBytes,
  downloadHost,
  formatMegabytes,
} from '../../../engine/networks/catalogue';
import {
  defaultSpec,
  formatSpec,
  GENERATORS,
  generate,
  parseSpec,
} from '../../../engine/networks/generators';
import { SYNTHETIC_NETWORKS, syntheticTitle } from '../../../engine/networks/synthetic';
import { drawTeaching, TEACHING_NETWORKS } from '../../../engine/networks/teaching';
import type { Network } from '../../../engine/scenario/scenario';
import { readCatalogue } from '../../../workers/jobs/loadCatalogue';
import { Dialog, Note } from '../../kit/controls';
import { type NamedNetwork, pickNetwork } from '../../workspace/files/pickNetwork';
import { cachedDownloads, hostForPage } from '../../workspace/host';
import { Query, useQuery } from '../../workspace/jobs';
import { useScenario } from '../../workspace/workspace';
import styles from './picker.module.css';
import { Thumbnail } from './Thumbnail';

interface Choice {
  network: NamedNetwork;
  title: string;
  detail: string;
  picture: ReactNode;
}

const TEACHING: Choice[] = TEACHING_NETWORKS.map((teaching) => ({
  network: { kind: 'teaching', name: teaching.name },
  title: teaching.title,
  detail: teaching.description,
  picture: (
    <Thumbnail
      drawing={drawTeaching(teaching)}
      marked={Array.isArray(teaching.adversaries) ? teaching.adversaries : []}
    />
  ),
}));

const SYNTHETIC: Choice[] = SYNTHETIC_NETWORKS.map((synthetic) => ({
  network: { kind: 'synthetic', name: synthetic.name },
  title: syntheticTitle(synthetic),
  detail: `${counted(synthetic.nodes, 'node')}, shaped like ${synthetic.year}`,
  picture: <FlaskConical aria-hidden />,
}));

const GENERATED: Choice[] = Object.values(GENERATORS).map(({ title, description, sample }) => {
  const spec = parseSpec(sample);
  return {
    network: { kind: 'generated', spec: formatSpec(defaultSpec(spec.name)) },
    title,
    detail: description,
    picture: <Thumbnail drawing={generate(spec, 1)} />,
  };
});

/** The dialog waits for this, so that its cards do not move under the pointer. */
const CATALOGUE = readCatalogue(hostForPage).then(
  (catalogue) => ({ catalogue, error: null }),
  (cause) => ({ catalogue: [], error: messageOf(cause) }),
);

const cachedQuery = new Query<object, string[]>(cachedDownloads);

export function NetworkPicker({ onClose }: { onClose(): void }) {
  const { catalogue, error } = use(CATALOGUE);
  const cached = useQuery(cachedQuery, {}).value ?? [];

  const real = catalogue.map((entry): Choice => {
    const isCached = entry.files.every(({ sha256 }) => cached.includes(sha256));
    const cost = isCached ? 'on this device' : `${formatMegabytes(downloadBytes(entry))} download`;
    return {
      network: { kind: 'catalogue', name: entry.name },
      title: catalogueTitle(entry),
      detail: `${counted(entry.nodes, 'node')} · ${cost}`,
      picture: isCached ? <Zap aria-hidden /> : <CloudDownload aria-hidden />,
    };
  });
  const from = catalogue.length > 0 ? ` from ${downloadHost(catalogue[0])}` : '';
  const group = (title: string, remark: string, choices: Choice[]) => (
    <Group title={title} remark={remark} choices={choices} onPicked={onClose} />
  );
  return (
    <Dialog title="Choose a network" wide onClose={onClose}>
      {group('Teaching', 'Each comes with its scheme and adversaries.', TEACHING)}
      {group('Real Lightning', `Public snapshots, downloaded once${from}.`, real)}
      {error && <Note tone="error">{error}</Note>}
      {group('Synthetic Lightning', 'Made-up look-alikes that need no download.', SYNTHETIC)}
      {group('Generated', 'Set the size after choosing.', GENERATED)}
    </Dialog>
  );
}

/** Generated networks of one kind are the same choice, whatever their size. */
function familyOf(network: Network): string {
  return `${network.kind}/${network.kind === 'generated' ? network.spec.split(':')[0] : network.name}`;
}

interface GroupProps {
  title: string;
  remark: string;
  choices: Choice[];
  onPicked(): void;
}

function Group({ title, remark, choices, onPicked }: GroupProps) {
  const id = useId();
  const current = useScenario((scenario) => familyOf(scenario.network));
  return (
    <section aria-labelledby={id} className={styles.group}>
      <header>
        <h3 id={id}>{title}</h3>
        <Note>{remark}</Note>
      </header>
      <div>
        {choices.map(({ network, title, detail, picture }) => (
          <button
            key={title}
            type="button"
            className={styles.choice}
            data-kind={network.kind}
            aria-current={familyOf(network) === current}
            onClick={() => {
              onPicked();
              void pickNetwork(network);
            }}
          >
            <span>{picture}</span>
            <strong>{title}</strong>
            <small>{detail}</small>
          </button>
        ))}
      </div>
    </section>
  );
}
