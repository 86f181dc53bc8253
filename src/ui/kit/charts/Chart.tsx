import { Download, FileImage, FileSpreadsheet, PenTool, Table2 } from 'lucide-react';
import { type ReactNode, Suspense, useId, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import { IconButton, Menu, notify } from '../controls';
import { ErrorBoundary } from '../layout/ErrorBoundary';
import { usePalette } from '../theme/theme';
import styles from './chart.module.css';
import { DataTable, type TableData } from './DataTable';
import type { PlotCanvas } from './Drawn';
import { useBoxSize } from './useBoxSize';

export interface ChartProps {
  title: string;
  /** Shown under the chart, and in exported figures. */
  caption?: string;
  /** Added to the caption of exported figures only, such as the settings and seed. */
  provenance?: string;
  heightRem?: number;
  /** The same data for the table view and CSV. Called only when one is wanted. */
  table(): TableData;
  /** Draws one SVG: on the page, and again on white for an export. */
  children(canvas: PlotCanvas): ReactNode;
}

/** Gives a chart its size, a title, a table view and exports. */
export function Chart(props: ChartProps) {
  const { title, caption, heightRem = 13, table, children } = props;
  const titleId = useId();
  const palette = usePalette();
  const [ref, size] = useBoxSize();
  const [showsTable, setShowsTable] = useState(false);
  const save = (format: 'svg' | 'png' | 'csv') => () =>
    import('./exportChart')
      .then(({ exportChart }) => exportChart(props, format))
      .catch((error) => notify(`The export failed: ${messageOf(error)}`, { tone: 'error' }));
  return (
    <figure aria-labelledby={titleId} className={styles.chart}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <IconButton
          label="Show as a table"
          icon={Table2}
          aria-pressed={showsTable}
          onClick={() => setShowsTable(!showsTable)}
        />
        <Menu
          label="Export this chart"
          icon={Download}
          iconOnly
          items={[
            { label: 'SVG figure', icon: PenTool, onSelect: save('svg') },
            { label: 'PNG image', icon: FileImage, onSelect: save('png') },
            { label: 'CSV data', icon: FileSpreadsheet, onSelect: save('csv') },
          ]}
        />
      </header>
      <div
        ref={ref}
        className={styles.plot}
        style={{ [showsTable ? 'minHeight' : 'height']: `${heightRem}rem` }}
      >
        {showsTable ? (
          <DataTable label={title} {...table()} />
        ) : (
          <ErrorBoundary>
            <Suspense>{size && children({ ...size, palette })}</Suspense>
          </ErrorBoundary>
        )}
      </div>
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
