import { type ComponentType, useLayoutEffect } from 'react';
import { create } from 'zustand';
import type { RunControl } from './jobs';
import type { Undoable } from './undo';
import type { Workspace } from './workspace';

/** Makes something of files that anonscope did not save itself. It throws when it cannot. */
export type FileTaker = (files: File[], control: RunControl<void>) => Promise<void>;

/** What the header and the door for files do on the page that is shown. */
export interface PageTools {
  /** What Save acts on. */
  workspace?: Workspace;
  /** What Undo acts on, where that is not the workspace. */
  history?: Undoable;
  /** What a link opens, such as 'sweep'. */
  subject: string;
  /** Null when it is too large for a link. Without this, the address is the link. */
  makeLink?(): Promise<string | null>;
  /** What whoever is sent the link must know, such as that it needs a file. */
  linkRemark?: string;
  ExportMenu?: ComponentType<{ iconOnly: boolean }>;
  /** What dropped files are. Without this, they are a network for Explore. */
  files?: { noun: string; take: FileTaker };
  /** Set while the page's code is on its way. */
  isLoading?: boolean;
}

const NO_TOOLS: PageTools = { subject: 'page' };

export const usePageTools = create<PageTools>(() => NO_TOOLS);

/** For the root of a page. The tools need not be memoised. */
export function useOfferedTools(tools: PageTools): void {
  useLayoutEffect(() => {
    usePageTools.setState(tools, true);
    return () => usePageTools.setState(NO_TOOLS, true);
  });
}

/** Stands in for a page until its code has arrived. */
export function LoadingPage(): null {
  useOfferedTools({ ...NO_TOOLS, isLoading: true });
  return null;
}

/** The page's tools, once it is there: a link or a file means something else on each page. */
export async function toolsOfPage(): Promise<PageTools> {
  while (usePageTools.getState().isLoading) {
    await new Promise((changed) => {
      const stop = usePageTools.subscribe(() => changed(stop()));
    });
  }
  return usePageTools.getState();
}
