import { Download, Image, Table, Waypoints } from 'lucide-react';
import { Menu, type MenuItem } from '../../kit/controls';
import { useNetwork } from '../../panels/network/networkStore';
import { useAnalysis } from '../analysisStore';
import { reporting } from './report';

const GRAPH_FORMATS = [
  ['graphml', 'GraphML'],
  ['gexf', 'GEXF'],
  ['csv', 'CSV'],
] as const;

export function ExportMenu({ iconOnly }: { iconOnly: boolean }) {
  const hasNetwork = useNetwork(({ loaded }) => loaded !== null);
  const hasResult = useAnalysis(({ inspection }) => inspection !== null);
  const items: MenuItem[] = [
    ...GRAPH_FORMATS.map(([format, name]) => ({
      label: `Graph as ${name}`,
      icon: Waypoints,
      disabled: !hasNetwork,
      onSelect: reporting(async () => (await import('./exports')).exportGraph(format)),
    })),
    ...(['csv', 'json'] as const).map((format) => ({
      label: `Result as ${format.toUpperCase()}`,
      icon: Table,
      disabled: !hasResult,
      onSelect: reporting(async () => (await import('./exports')).exportResult(format)),
    })),
    {
      label: 'View as PNG',
      icon: Image,
      disabled: !hasNetwork,
      onSelect: reporting(async () => (await import('./exports')).exportView()),
    },
  ];
  return <Menu label="Export" icon={Download} iconOnly={iconOnly} items={items} />;
}
