import { ArrowLeft, RotateCcw } from 'lucide-react';
import { createContext, useContext, useMemo, useState } from 'react';
import { compareClaims } from '../../../engine/sweeps/claims';
import { describeSweep, sweepTable } from '../../../engine/sweeps/report';
import { cellsOf } from '../../../engine/sweeps/sweep';
import type { Canvas } from '../../../report/figures/Figure';
import { type Panel, type Picking, sweepPanels } from '../../../report/figures/sweepPanels';
import { Chart } from '../../kit/charts';
import { Button, Note } from '../../kit/controls';
import { CellSummary } from './CellSummary';
import { DownloadOffer } from './DownloadOffer';
import { changeSweep, type Experiment, GALLERY } from './experimentStore';
import styles from './experiments.module.css';
import { LearnedGraph } from './LearnedGraph';
import { PaperNotes } from './PaperNotes';
import { SweepStatus } from './SweepStatus';
import { useSweepRun } from './useSweepRun';

/** An export is drawn outside the page's tree, so it gets no buttons and no selection. */
const OnPage = createContext<Picking | null>(null);

const WIDE_PX = 620;
const WIDE_TEXT_SCALE = 1.15;

export function Results({ preset, sweep }: Experiment) {
  const run = useSweepRun(sweep);
  const { outcomes } = run;
  // By the axes' values, so that the pick outlasts a change to any other setting.
  const [pickedAt, setPickedAt] = useState('');
  const cells = useMemo(() => cellsOf(sweep), [sweep]);
  const provenance = useMemo(() => describeSweep(sweep), [sweep]);
  const comparisons = preset ? compareClaims(preset, sweep, outcomes) : [];
  const panels = sweepPanels({ preset, sweep, outcomes, comparisons });
  const pickedIndex = cells.findIndex(({ at }) => JSON.stringify(at) === pickedAt);
  const picked = cells[pickedIndex] ?? null;
  const picking: Picking = {
    selected: picked,
    onSelect(place) {
      const cell = cells.find(
        ({ group, series }) => group === place.group && series === place.series,
      );
      setPickedAt(JSON.stringify(cell?.at));
    },
  };
  const faults = Map.groupBy(
    cells.flatMap(({ label }, index) => (outcomes[index]?.error ? { label, index } : [])),
    ({ index }) => outcomes[index]?.error,
  );
  const isPartial = outcomes.some((outcome) => outcome?.status !== 'done');
  const [main, beside] = panels.map((panel) => (
    <Chart
      key={panel.caption}
      title={panel.title}
      caption={panel.caption}
      provenance={`${provenance}${isPartial ? ' Unfinished: dashed boxes and hollow points are estimates.' : ''}`}
      heightRem={24}
      table={() => panel.table?.() ?? sweepTable(sweep, outcomes)}
    >
      {(canvas) => <Drawn panel={panel} canvas={canvas} />}
    </Chart>
  ));
  const drawnCell = picked ?? cells[Math.max(0, comparisons[0]?.index ?? 0)];
  return (
    <OnPage value={picking}>
      <header className={styles.heading}>
        <a href={GALLERY}>
          <ArrowLeft aria-hidden />
          All experiments
        </a>
        <span>{preset?.source ?? 'Your sweep'}</span>
        {preset && sweep !== preset.sweep && (
          <Button variant="quiet" icon={RotateCcw} onClick={() => changeSweep(preset.sweep)}>
            Reset
          </Button>
        )}
      </header>
      {run.missing.length > 0 && (
        <DownloadOffer sweep={sweep} missing={run.missing} onDownload={run.download} />
      )}
      <div className={styles.figures} data-pair={Boolean(beside)}>
        <section aria-label="Result" className={`${styles.card} ${styles.main}`}>
          <SweepStatus run={run} />
          {main}
          <CellSummary measure={sweep.base.measure} cell={picked} outcome={outcomes[pickedIndex]} />
          {[...faults].map(([message, failed]) => (
            <Note key={message} tone="error">
              {failed.length === cells.length
                ? ''
                : `${failed.map(({ label }) => label).join('; ')}: `}
              {message}
            </Note>
          ))}
        </section>
        {beside && <div className={styles.card}>{beside}</div>}
      </div>
      {sweep.base.measure === 'probing' && run.status !== 'waiting' && (
        <LearnedGraph setup={drawnCell.setup} />
      )}
      {preset && <PaperNotes preset={preset} comparisons={comparisons} outcomes={outcomes} />}
    </OnPage>
  );
}

function Drawn({ panel, canvas }: { panel: Panel; canvas: Canvas }) {
  const picking = useContext(OnPage);
  const scale = picking && canvas.width > WIDE_PX ? WIDE_TEXT_SCALE : 1;
  return panel.draw({ ...canvas, ...picking, fontSize: scale * canvas.fontSize });
}
