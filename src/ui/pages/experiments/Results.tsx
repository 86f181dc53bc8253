import { ArrowLeft, RotateCcw, Table } from 'lucide-react';
import { createContext, useContext, useMemo, useState } from 'react';
import { schemeOf } from '../../../engine/schemes/registry';
import { identify, withValues } from '../../../engine/sweeps/inputs';
import { panelsNamed, STUDIES } from '../../../engine/sweeps/presets';
import type { Preset } from '../../../engine/sweeps/presets/preset';
import type { Canvas } from '../../../report/figures/Figure';
import { type Panel, type Picking, sweepPanels } from '../../../report/figures/sweepPanels';
import { present } from '../../../report/results/report';
import {
  byMessage,
  findingsOf,
  firstStatistics,
  UNLIKE_SHARES,
} from '../../../report/sweeps/findings';
import { sweepCsv, sweepFormats, sweepTable, twinsNote } from '../../../report/sweeps/tables';
import { Chart } from '../../kit/charts';
import { Button, download, Note, Segmented } from '../../kit/controls';
import { useLingering } from '../../workspace/jobs/useLingering';
import { hrefOf, navigate } from '../../workspace/route';
import { CellSummary } from './CellSummary';
import { DownloadOffer } from './DownloadOffer';
import { changeSweep, type Experiment, GALLERY, routeOf } from './experiment';
import styles from './experiments.module.css';
import { LearnedGraph } from './LearnedGraph';
import { PaperNotes } from './PaperNotes';
import { SweepStatus } from './SweepStatus';
import { useSweepRun } from './useSweepRun';

/** An export is drawn outside the page's tree, so it gets no buttons and no selection. */
const OnPage = createContext<Picking | null>(null);

/** A quick run ends sooner, and so moves nothing. */
const SWAP_AFTER_MS = 500;
const WIDE_PX = 620;
const WIDE_TEXT_SCALE = 1.15;

export function Results({ preset, sweep }: Experiment) {
  const run = useSweepRun(sweep);
  const { outcomes } = run;
  // By the axes' values, so that the pick outlasts a change to any other setting.
  const [pickedAt, setPickedAt] = useState('');
  const findings = useMemo(() => findingsOf(preset, sweep, outcomes), [preset, sweep, outcomes]);
  const { cells, comparisons, caption, remarks, source } = findings;
  // The boxes take the first place for as long as the chart that is to lead has gaps.
  const isWhole = cells.every(({ outcome }) =>
    outcome?.status === 'awaiting'
      ? outcome.analysis?.overall
      : outcome && outcome.status !== 'estimate',
  );
  const isLeadShown = useLingering(isWhole || undefined, SWAP_AFTER_MS);
  const isBehind = findings.overall === 'leading' && !isLeadShown;
  const panels = sweepPanels(isBehind ? { ...findings, overall: 'following' } : findings);
  const picked = cells.find(({ at }) => identify(at) === pickedAt);
  const picking: Picking = {
    selected: picked,
    onSelect(place) {
      const cell = cells.find(
        ({ group, series }) => group === place.group && series === place.series,
      );
      setPickedAt(identify(cell?.at));
    },
  };
  const isPartial = outcomes.some((outcome) => outcome?.status !== 'done');
  const [main, ...others] = panels.map((panel) => (
    <Chart
      key={panel.title}
      title={panel.title}
      caption={panel.caption}
      provenance={`${caption}${isPartial ? ' Unfinished: dashed boxes and hollow points are estimates.' : ''}`}
      heightRem={24}
      table={() => panel.table?.() ?? { ...sweepTable(findings), formats: sweepFormats(findings) }}
    >
      {(canvas) => <Drawn panel={panel} canvas={canvas} />}
    </Chart>
  ));
  const savePlacements = () =>
    download('anonscope-placements.csv', new Blob([sweepCsv([findings], { perPlacement: true })]));
  const drawnCell = picked ?? cells[Math.max(0, comparisons[0]?.index ?? 0)];
  return (
    <OnPage value={picking}>
      <header className={styles.heading}>
        <a href={hrefOf(GALLERY)}>
          <ArrowLeft aria-hidden />
          All experiments
        </a>
        <span>{source ?? (preset ? `Changed from: ${preset.source}` : 'Your sweep')}</span>
        {preset && sweep !== preset.sweep && (
          <Button variant="quiet" icon={RotateCcw} onClick={() => changeSweep(preset.sweep)}>
            Reset
          </Button>
        )}
      </header>
      {preset && <PanelSwitch preset={preset} />}
      {run.missing.length > 0 && (
        <DownloadOffer sweep={sweep} missing={run.missing} onDownload={run.download} />
      )}
      <div className={styles.figures} data-pair={others.length > 0}>
        <section aria-label="Result" className={`${styles.card} ${styles.main}`}>
          <SweepStatus {...run} />
          {main}
          {(picked || !panels[0].isBlank) && (
            <CellSummary measure={sweep.measure} first={firstStatistics(findings)} cell={picked} />
          )}
          {findings.overall === 'wanting' && !source && (
            <div className={styles.unlike}>
              <Note>{UNLIKE_SHARES}</Note>
              <Button onClick={() => changeSweep(withValues(sweep, { lead: 'overall' }))}>
                Compare over all transactions
              </Button>
            </div>
          )}
          {outcomes.some((outcome) => outcome?.analysis?.perPlacement) && (
            <div>
              <Button variant="quiet" icon={Table} disabled={isPartial} onClick={savePlacements}>
                Placements as CSV
              </Button>
            </div>
          )}
          {present(...remarks, twinsNote(findings)).map((remark) => (
            <Note key={remark}>{remark}</Note>
          ))}
          {byMessage(cells, ({ outcome }) => outcome?.error).map((fault) => (
            <Note key={fault} tone="error">
              {fault}
            </Note>
          ))}
        </section>
        {others.map((chart) => (
          <div key={chart.key} className={styles.card}>
            {chart}
          </div>
        ))}
      </div>
      {sweep.measure === 'probing' && !run.isWaiting && (
        <LearnedGraph key={drawnCell.key} cell={drawnCell} />
      )}
      {preset && <PaperNotes {...findings} preset={preset} />}
    </OnPage>
  );
}

/** Moves between the panels of a figure that has several. */
function PanelSwitch({ preset }: { preset: Preset }) {
  const panels = STUDIES.find((study) => study.panels.includes(preset))?.panels ?? [];
  if (panels.length < 2) return null;
  const options = panels.map(({ name, sweep }) => ({
    value: name,
    label: schemeOf(sweep.scenario.settings).label,
  }));
  const open = (name: string) => navigate(routeOf(panelsNamed(name)[0]));
  return (
    <div className={styles.panels}>
      <Segmented
        label="Panel of the figure"
        value={preset.name}
        options={options}
        onChange={open}
      />
    </div>
  );
}

function Drawn({ panel, canvas }: { panel: Panel; canvas: Canvas }) {
  const picking = useContext(OnPage);
  const scale = picking && canvas.width > WIDE_PX ? WIDE_TEXT_SCALE : 1;
  return panel.draw({ ...canvas, ...picking, fontSize: scale * canvas.fontSize });
}
