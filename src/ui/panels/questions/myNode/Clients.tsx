import { originalOf } from '../../../../engine/graph/growth';
import type { ClientRow } from '../../../../engine/questions/nodeReport';
import type { Addition } from '../../../../engine/scenario/additions';
import { CLIENTS, resolveCost } from '../../../../engine/schemes/lightning/assumptions';
import { clientsTable } from '../../../../report/results/node';
import { type ClientQuestion, compareClients } from '../../../../workers/jobs/myNode';
import { createBrowserPool } from '../../../../workers/pool/browserPool';
import { Select } from '../../../kit/controls';
import { Query, StatusLine } from '../../../workspace/jobs';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { FigureTable } from './FigureTable';
import { type AboutMyNode, useFollowUp } from './useMyNode';

const OPTIONS = (Object.keys(CLIENTS) as ClientRow['client'][]).map((value) => ({
  value,
  label: CLIENTS[value].name,
}));

/** The chosen client is no part of it, so choosing another keeps the table. */
export function clientsInput({ node, asked }: AboutMyNode, additions: Addition[]): ClientQuestion {
  const { topology, settings, adversaries } = asked;
  return {
    ...{ node, adversaries, additions },
    topology: originalOf(topology),
    settings: { ...settings, cost: 'auto' },
  };
}

/** One worker of its own: the main pool keeps its routes, and only one more set is ever held. */
export const clientsQuery = new Query<ClientQuestion, ClientRow[]>(
  (question, control) =>
    compareClients(createBrowserPool(1), question, {
      signal: control.signal,
      onProgress(progress) {
        control.onProgress(progress);
        control.showSoon(() => progress.rows);
      },
    }),
  1,
);

export function Clients({ about }: { about: AboutMyNode }) {
  const { changeSettings } = useWorkspace();
  const { additions, settings } = useScenario();
  const job = useFollowUp(clientsQuery, clientsInput(about, additions));
  const cost = resolveCost(about.asked.topology, settings.cost);
  return (
    <>
      <Select
        label="My client"
        placeholder="Choose your client"
        value={OPTIONS.find(({ value }) => value === cost)?.value ?? null}
        options={OPTIONS}
        onChange={(client) => changeSettings({ cost: client })}
      />
      {job.shown && <FigureTable table={clientsTable(job.shown.value)} isStale={job.isStale} />}
      <StatusLine job={job} doing="Routing as each client" />
    </>
  );
}
