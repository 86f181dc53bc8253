import { ChevronsUpDown, ClipboardPaste, FolderOpen, Link } from 'lucide-react';
import { lazy, Suspense, startTransition, useState } from 'react';
import { describeSize } from '../../../engine/networks/networkSize';
import { syntheticNetwork } from '../../../engine/networks/synthetic';
import { teachingNetwork } from '../../../engine/networks/teaching';
import type { Network } from '../../../engine/scenario/scenario';
import type { LoadedNetwork } from '../../../workers/jobs/loadNetwork';
import { Badge, Button, IconButton, Note } from '../../kit/controls';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { useFileChooser } from '../../workspace/files/FileDoor';
import { imports, takeNetwork } from '../../workspace/files/importNetwork';
import { OpeningStatus } from '../../workspace/files/OpeningStatus';
import { useNetwork } from '../../workspace/queries/network';
import { tableSources } from '../../workspace/tableSources';
import { useScenario } from '../../workspace/workspace';
import { Additions } from './Additions';
import { GeneratorFields } from './GeneratorFields';
import { ImportSummary } from './ImportSummary';
import styles from './network.module.css';

const DIALOGS = {
  picker: lazy(async () => ({ default: (await import('./NetworkPicker')).NetworkPicker })),
  paste: lazy(async () => ({ default: (await import('./importDialogs')).PasteDialog })),
  address: lazy(async () => ({ default: (await import('./importDialogs')).AddressDialog })),
};

export function NetworkStep() {
  const network = useScenario((scenario) => scenario.network);
  const { loaded } = useNetwork();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | null>(null);
  const chooseFiles = useFileChooser();
  // As a transition, a dialog shows as soon as its code arrives, without Suspense's pause.
  const show = (name: keyof typeof DIALOGS) => startTransition(() => setDialog(name));
  const OpenDialog = dialog && DIALOGS[dialog];
  const topology = loaded?.topology;
  const size = topology ? describeSize(topology) : 'Not loaded';
  const imported = topology && imports.get(topology);
  const report = imported?.report ?? loaded?.report;
  const title = loaded?.title ?? (network.kind === 'generated' ? network.spec : network.name);

  return (
    <div className={styles.step}>
      <button
        type="button"
        className={styles.current}
        aria-haspopup="dialog"
        title={title}
        onClick={() => show('picker')}
      >
        <span className="visually-hidden">Choose a network. Now: </span>
        <strong>{title}</strong>
        <small>
          {size}
          {loaded?.synthetic && <Badge tone="warning">Synthetic</Badge>}
          {loaded?.source && <Badge tone="accent">Real</Badge>}
        </small>
        <ChevronsUpDown aria-hidden />
      </button>
      {loaded && <About network={network} loaded={loaded} />}
      <Additions />
      {network.kind === 'generated' && <GeneratorFields spec={network.spec} />}
      {loaded && (
        <ImportSummary
          report={report}
          imported={imported}
          kept={loaded.assumptions}
          source={tableSources.get(network)}
        />
      )}
      <div className={styles.sources}>
        <Button
          icon={FolderOpen}
          title="Or drop files anywhere on the page. They stay on this device."
          onClick={() => chooseFiles(takeNetwork)}
        >
          Open a file
        </Button>
        <IconButton
          variant="plain"
          label="Paste a network"
          icon={ClipboardPaste}
          onClick={() => show('paste')}
        />
        <IconButton
          variant="plain"
          label="Open a web address"
          icon={Link}
          onClick={() => show('address')}
        />
      </div>
      {dialog !== 'paste' && dialog !== 'address' && <OpeningStatus />}
      <ErrorBoundary>
        <Suspense>{OpenDialog && <OpenDialog onClose={() => setDialog(null)} />}</Suspense>
      </ErrorBoundary>
    </div>
  );
}

function About({ network, loaded: { source } }: { network: Network; loaded: LoadedNetwork }) {
  if (network.kind === 'teaching') return <Note>{teachingNetwork(network.name).description}</Note>;
  if (network.kind === 'synthetic') {
    return (
      <Note>Made up, in the shape of Lightning in {syntheticNetwork(network.name).year}.</Note>
    );
  }
  return (
    source && (
      <Note>
        Snapshot of {source.date}, published in {source.credit} ({source.licence}).
      </Note>
    )
  );
}
