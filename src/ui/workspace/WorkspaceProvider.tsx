import type { ReactNode } from 'react';
import { useEarlyClicks } from './queries/adversaries';
import { HistoryContext, useRecordedHistory } from './queries/history';
import { useObservations } from './queries/observations';
import { type Workspace, WorkspaceContext } from './workspace';

interface ProviderProps {
  workspace: Workspace;
  children: ReactNode;
}

/** Gives the panels inside it their workspace. */
export function WorkspaceProvider({ workspace, children }: ProviderProps) {
  return (
    <WorkspaceContext value={workspace}>
      <KeptResults>{children}</KeptResults>
    </WorkspaceContext>
  );
}

/** Wants the analysis whichever panels are shown, so that it outlasts a visit to another tab. */
function KeptResults({ children }: { children: ReactNode }) {
  useObservations();
  useEarlyClicks();
  return <HistoryContext value={useRecordedHistory()}>{children}</HistoryContext>;
}
