import { Download, Table, Waypoints } from 'lucide-react';
import { Menu } from '../../kit/controls';
import { useAttack, useTrace } from '../../panels/mixes/attack';
import { exportGuesses, exportTrace } from '../../panels/mixes/traceFiles';
import { reporting } from '../../workspace/reporting';
import { useScenario } from '../../workspace/workspace';

const FORMATS = ['json', 'csv'] as const;

export function ExportMenu({ iconOnly }: { iconOnly: boolean }) {
  const trace = useTrace().job.value;
  const { job, shown } = useAttack();
  const name = useScenario(({ mix }) => mix.trace?.name);
  const final = job.status === 'done' ? shown : null;
  const items = [
    ...FORMATS.map((format) => ({
      label: `Trace as ${format.toUpperCase()}`,
      icon: Waypoints,
      disabled: !trace,
      onSelect: reporting(async () => trace && exportTrace(trace, name, format)),
    })),
    ...FORMATS.map((format) => ({
      label: `Guesses as ${format.toUpperCase()}`,
      icon: Table,
      disabled: !final,
      onSelect: reporting(async () => final && exportGuesses(final, name, format)),
    })),
  ];
  return <Menu label="Export" icon={Download} iconOnly={iconOnly} items={items} />;
}
