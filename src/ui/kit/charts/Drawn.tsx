import { DefaultZIndexes, ZIndexLayer } from 'recharts';
import type { Canvas } from '../../../report/figures/Figure';

export interface PlotCanvas extends Canvas {
  onDrawn?(): void;
}

/** Recharts first sizes a chart, and fills its layers a frame later. This reports the filling. */
export function Drawn({ onDrawn }: Pick<PlotCanvas, 'onDrawn'>) {
  return <ZIndexLayer zIndex={DefaultZIndexes.label}>{onDrawn && <g ref={onDrawn} />}</ZIndexLayer>;
}
