import { soughtRole } from '../../../engine/analysis/settingsInUse';
import { counted, formatBits, formatShare, suspectsAt } from '../../../engine/format';
import { schemeOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import { analysisHeadline } from '../../../report/results/analysis';
import type { Analysis } from '../../../workers/jobs/analyze';
import { Note } from '../../kit/controls';
import { Fading, Section } from '../../kit/layout/Section';
import { useShownResult } from '../../workspace/queries/analysis';
import { AnalysisStatus } from './AnalysisStatus';
import styles from './answer.module.css';

/** Shares are shown no finer than this. */
const LEAST_MARGIN = 0.001;

/** How the run stands, the answer in a sentence, and its four figures. */
export function Headline() {
  const { shown, isStale } = useShownResult();
  const sentence = shown ? analysisHeadline(shown.analysis, shown.asked.settings).sentence : '';
  const isFinal = !isStale && !shown?.isEstimate;
  // Splitting at a group puts each share at an odd place.
  const words = sentence.split(/([<>]?[\d.]+%)/).map((text, place) => ({ text, place }));
  return (
    <Section>
      <AnalysisStatus />
      <p role="status" aria-label="Result" className="visually-hidden">
        {isFinal && sentence}
      </p>
      {shown && (
        <Fading isStale={isStale} isEstimate={shown.isEstimate}>
          <p className={styles.sentence} aria-hidden>
            {words.map(({ text, place }) =>
              place % 2 ? (
                <strong key={place}>
                  {shown.isEstimate && '≈'}
                  {text}
                </strong>
              ) : (
                text
              ),
            )}
          </p>
          <Figures
            analysis={shown.analysis}
            settings={shown.asked.settings}
            isEstimate={shown.isEstimate}
          />
          <Remarks analysis={shown.analysis} />
        </Fading>
      )}
    </Section>
  );
}

function Figures({
  analysis,
  settings,
  isEstimate,
}: {
  analysis: Analysis;
  settings: Settings;
  isEstimate: boolean;
}) {
  const { intercepted, identified, bestGuess, entropy, sampled, transactions } = analysis;
  const things = `${schemeOf(settings).noun}s`;
  const role = soughtRole(settings);
  const share = (value: number | null) => (value === null ? null : formatShare(value));
  const margin = (value?: number) =>
    value === undefined ? null : `±${formatShare(Math.max(value, LEAST_MARGIN))}`;
  const suspects = entropy && suspectsAt(entropy.median);
  const figures = [
    {
      name: 'Intercepted',
      value: transactions > 0 ? share(intercepted) : null,
      detail: margin(sampled?.interceptedMargin) ?? 'of all sent',
      help: `The share of honest ${things} that pass an adversary.`,
    },
    {
      name: 'Identified',
      value: share(identified),
      detail: 'of those',
      help: `The share of intercepted ${things} with only one possible ${role}.`,
    },
    {
      name: 'Best guess',
      value: share(bestGuess),
      detail: margin(sampled?.bestGuessMargin) ?? 'is right',
      help: `How often the likeliest suspect is the ${role} of an intercepted one.`,
    },
    {
      name: settings.entropy === 'min' ? 'Median min-entropy' : 'Median entropy',
      value: entropy && formatBits(entropy.median),
      detail: `like ${suspects} ${suspects === '1' ? 'suspect' : 'suspects'}`,
      help: 'What the adversary still does not know. Each bit doubles the number of equally likely suspects.',
    },
  ];
  return (
    <dl className={styles.figures}>
      {figures.map(({ name, value, detail, help }) => (
        <div key={name} title={help}>
          <dt>{name}</dt>
          <dd>
            <output aria-label={name} aria-live="off">
              {value === null ? '–' : `${isEstimate ? '≈' : ''}${value}`}
            </output>
          </dd>
          <dd>{value === null ? 'none seen' : detail}</dd>
        </div>
      ))}
    </dl>
  );
}

function Remarks({ analysis }: { analysis: Analysis }) {
  const { firstSpyRecall, firstSpyPrecision, leftOut, sampled, placements } = analysis;
  const remarks = [
    analysis.nodes === 0 &&
      'No edge is usable: there are none, or they are disabled or cannot carry the amount.',
    firstSpyRecall !== undefined &&
      firstSpyPrecision !== undefined &&
      `Blaming the first node seen (first spy) has ${formatShare(firstSpyRecall)} recall and ${formatShare(firstSpyPrecision)} precision.`,
    leftOut && `The limit on hops leaves out at most ${formatShare(leftOut)}.`,
    sampled && `From ${counted(sampled.samples, 'simulated run')}, with 95% margins.`,
    placements > 1 &&
      `Pooled over ${counted(placements, 'placement')}; the network and the observations show the first.`,
  ].filter(Boolean);
  return remarks.length > 0 && <Note>{remarks.join(' ')}</Note>;
}
