import { Download, Image, Table, Waypoints } from 'lucide-react';
import { Menu, type MenuItem } from '../../kit/controls';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { useAnalysis } from '../../workspace/queries/analysis';
import { usePositions } from '../../workspace/queries/layout';
import { useNetwork } from '../../workspace/queries/network';
import { reporting } from '../../workspace/reporting';
import { useScenario } from '../../workspace/workspace';
import type { Exported } from './exports';

const GRAPH_FORMATS = [
  ['graphml', 'GraphML'],
  ['gexf', 'GEXF'],
  ['csv', 'CSV'],
] as const;

export function ExportMenu({ iconOnly }: { iconOnly: boolean }) {
  const scenario = useScenario();
  const { loaded } = useNetwork();
  const { positions } = usePositions();
  const { ids: adversaries } = useAdversaries();
  const { value, shown: answered } = useAnalysis();
  const { analysis, inspection } = value ?? {};
  const asked = answered?.input;
  const exporting = (act: (exports: typeof import('./exports'), shown: Exported) => unknown) =>
    reporting(async () => {
      const shown = loaded && {
        scenario,
        loaded,
        positions,
        adversaries,
        analysis,
        inspection,
        asked,
      };
      return shown && act(await import('./exports'), shown);
    });
  const items: MenuItem[] = [
    ...GRAPH_FORMATS.map(([format, name]) => ({
      label: `Graph as ${name}`,
      icon: Waypoints,
      disabled: !loaded,
      onSelect: exporting((exports, shown) => exports.exportGraph(shown, format)),
    })),
    ...(['csv', 'json'] as const).map((format) => ({
      label: `Result as ${format.toUpperCase()}`,
      icon: Table,
      disabled: !inspection,
      onSelect: exporting((exports, shown) => exports.exportResult(shown, format)),
    })),
    ...(analysis?.perPlacement
      ? [
          {
            label: 'Placements as CSV',
            icon: Table,
            onSelect: exporting((exports, shown) => exports.exportResult(shown, 'placements')),
          },
        ]
      : []),
    {
      label: 'View as PNG',
      icon: Image,
      disabled: !loaded,
      onSelect: exporting((exports, shown) => exports.exportView(shown)),
    },
  ];
  return <Menu label="Export" icon={Download} iconOnly={iconOnly} items={items} />;
}
