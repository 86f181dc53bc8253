import { useScenario } from '../../workspace/workspace';

/** What to call the truth while it is revealed; null while it is hidden, or there is none. */
export function useTruthLabel(): string | null {
  return useScenario(({ mix }) => {
    if (mix.settings.truth === 'hidden') return null;
    if (!mix.trace) return 'Simulated truth';
    return mix.trace.trace.truth && 'Truth from the file';
  });
}
