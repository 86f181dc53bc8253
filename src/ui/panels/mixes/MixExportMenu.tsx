import { Download, Table, Waypoints } from 'lucide-react';
import { Menu } from '../../kit/controls';
import { reporting } from '../../workspace/persistence/report';
import { useAttack } from './followAttack';
import { exportGuesses, exportTrace } from './traceFiles';

const FORMATS = ['json', 'csv'] as const;

export default function MixExportMenu({ iconOnly }: { iconOnly: boolean }) {
  const trace = useAttack(({ status, trace }) => (status === 'simulating' ? null : trace));
  const final = useAttack(({ shown, isStale }) => (isStale || shown?.isProvisional ? null : shown));
  const items = [
    ...FORMATS.map((format) => ({
      label: `Trace as ${format.toUpperCase()}`,
      icon: Waypoints,
      disabled: !trace,
      onSelect: reporting(async () => trace && exportTrace(trace, format)),
    })),
    ...FORMATS.map((format) => ({
      label: `Guesses as ${format.toUpperCase()}`,
      icon: Table,
      disabled: !final,
      onSelect: reporting(async () => final && exportGuesses(final, format)),
    })),
  ];
  return <Menu label="Export" icon={Download} iconOnly={iconOnly} items={items} />;
}
