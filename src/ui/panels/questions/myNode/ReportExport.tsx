import { Download } from 'lucide-react';
import { withoutIsolates } from '../../../../engine/isolates';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { nodeReport } from '../../../../report/results/node';
import { textLines } from '../../../../report/results/plainText';
import { firstPlacementRemark } from '../../../../report/results/provenance';
import { present } from '../../../../report/results/report';
import { Button, download } from '../../../kit/controls';
import { fileName } from '../../../workspace/persistence/saveFile';
import { useNetwork } from '../../../workspace/queries/network';
import { useWorkspace } from '../../../workspace/workspace';
import { clientsInput, clientsQuery } from './Clients';
import { payeesQuery } from './Payees';
import { type AboutMyNode, reportQuery, withoutProvider } from './useMyNode';
import { watchersInput, watchersQuery } from './Watchers';

interface ReportExportProps {
  about: AboutMyNode;
  /** Null while it is being worked out. */
  report: NodeReport<string> | null;
}

/** Saves what the command line would print, with each question that has been answered. */
export function ReportExport({ about, report }: ReportExportProps) {
  const { now } = useWorkspace();
  const { loaded } = useNetwork();
  const save = () => {
    if (!report || !loaded) return;
    const scenario = now();
    const { topology, settings, adversaries } = about.inspection;
    const { pays: others } = scenario.focus;
    const beside = withoutProvider(about);
    const result = {
      ...{ ...report, node: about.node, adversaries },
      withoutProvider: beside ? reportQuery.known(beside) : undefined,
      alone: watchersQuery.known(watchersInput(about)),
      pays: others.length > 0 ? payeesQuery.known({ ...about, others }) : undefined,
      clients: clientsQuery.known(clientsInput(about, scenario.additions)),
    };
    const words = nodeReport(result, { network: { ...loaded, topology }, settings });
    const remarks = present(firstPlacementRemark(about.asked), ...words.remarks);
    const text = `${textLines({ ...words, remarks }).join('\n')}\n`;
    download(fileName(scenario, '-my-node.txt'), new Blob([withoutIsolates(text)]));
  };
  return (
    <Button variant="quiet" icon={Download} disabled={!report} onClick={save}>
      Save these answers
    </Button>
  );
}
