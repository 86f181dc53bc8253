import { useMemo } from 'react';
import { flagName } from '../../../engine/parameters';
import { schemeOf } from '../../../engine/schemes/registry';
import type { SettingName } from '../../../engine/schemes/settings';
import { useAnalysis } from '../../workspace/analysisStore';
import { type Asked, describeAdversaries } from '../../workspace/history';
import { useHeld } from './Piece';

/** The analysis to show, with the question that it answers. */
export function useShownResult() {
  const analysis = useAnalysis((state) => state.analysis);
  const asked = useAnalysis((state) => state.asked);
  const isEstimate = useAnalysis((state) => state.status === 'estimate');
  return useHeld(
    useMemo(
      () => analysis && asked && { analysis, asked, isEstimate },
      [analysis, asked, isEstimate],
    ),
  );
}

/** What an exported figure needs to be made again. */
export function provenanceOf({ networkTitle, settings, adversaries }: Asked): string {
  const names: SettingName[] = [
    ...schemeOf(settings).parameters(settings),
    'entropy',
    'prior',
    'seed',
  ];
  if (!Array.isArray(adversaries) && adversaries.by === 'random') names.push('placements');
  const values = names.map((name) => `${flagName(name)} ${settings[name]}`).join(', ');
  const scheme = schemeOf(settings).label;
  return `${networkTitle}; ${scheme}; adversaries: ${describeAdversaries(adversaries)}; ${values}.`;
}
