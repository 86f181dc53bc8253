import { createContext, use, useLayoutEffect } from 'react';
import { useStore } from 'zustand';
import type { Scenario } from '../../engine/scenario/scenario';
import { createDocument } from './document';
import { createScreen, type Overlay, type ScreenState } from './screen';

/** A document, and what its panels share. The user's own work is one, and each lesson step another. */
export function createWorkspace(scenario: Scenario, screen?: Partial<ScreenState>) {
  return { ...createDocument(scenario), screen: createScreen(screen) };
}

export type Workspace = ReturnType<typeof createWorkspace>;

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('A panel must be inside a WorkspaceProvider.');
  return workspace;
}

export function useScenario(): Scenario;
export function useScenario<Part>(select: (scenario: Scenario) => Part): Part;
export function useScenario(select = (scenario: Scenario): unknown => scenario) {
  return useStore(useWorkspace().state, ({ scenario }) => select(scenario));
}

export function useScreen<Part>(select: (screen: ScreenState) => Part): Part {
  return useStore(useWorkspace().screen, select);
}

/** Draws a memoised overlay on the network for as long as the component is shown. */
export function useOverlay(layer: 'page' | 'story', overlay: Overlay | null): void {
  const { screen } = useWorkspace();
  useLayoutEffect(() => {
    screen.setState({ [layer]: overlay });
    return () => screen.setState({ [layer]: null });
  }, [screen, layer, overlay]);
}

export function useShownOverlay<Part extends keyof Overlay>(part: Part): Overlay[Part] {
  return useScreen(({ story, page }) => (story ?? page)?.[part]);
}
