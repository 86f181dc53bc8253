import { create } from 'zustand';

export const usePresenting = create(() => ({ isPresenting: false, showsControls: false }));

// Style sheets do the rest, from two attributes of the root.
usePresenting.subscribe(({ isPresenting, showsControls }) => {
  document.documentElement.toggleAttribute('data-presenting', isPresenting);
  document.documentElement.toggleAttribute('data-hide-controls', isPresenting && !showsControls);
});

document.addEventListener('fullscreenchange', () => {
  if (!document.fullscreenElement) usePresenting.setState({ isPresenting: false });
});

export function startPresenting(): void {
  usePresenting.setState({ isPresenting: true });
  // A phone or an embedding page may refuse full screen; the large type works without it.
  if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}

export function stopPresenting(): void {
  usePresenting.setState({ isPresenting: false });
  if (document.fullscreenElement) void document.exitFullscreen();
}
