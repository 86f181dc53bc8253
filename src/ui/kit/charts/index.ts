import { lazy } from 'react';

export { LinePlot } from '../../../report/figures/LinePlot';
export type { LineSeries } from '../../../report/figures/lineLayout';
export type { BarDatum } from './BarsPlot';
export { boxTable } from './boxTable';
export { Chart } from './Chart';
export { DataTable, inPercent, type TableData } from './DataTable';

// Recharts is large, so it loads when one of these is first drawn inside a Chart.
export const BarsPlot = lazy(() => import('./BarsPlot'));
export const HistogramPlot = lazy(() => import('./HistogramPlot'));
