import { analysisHeadline } from '../../../report/results/analysis';
import { conditionsOf } from '../../../report/results/setup';
import { Note } from '../../kit/controls';
import { Fading, Section } from '../../kit/layout/Section';
import { useShownResult } from '../../workspace/queries/analysis';
import { AnalysisStatus } from './AnalysisStatus';
import { HeadlineView } from './HeadlineView';

/**
 * How the run stands, the answer in a sentence, its four figures, and what they assume.
 * One that `isSecond` leaves the run and the assumptions to the headline above it.
 */
export function Headline({ isSecond = false }) {
  const { shown, isStale } = useShownResult();
  const headline = shown && analysisHeadline(shown.analysis, shown.asked.settings);
  const conditions =
    shown && !isSecond ? conditionsOf(shown.asked.topology, shown.asked.settings) : [];
  const remarks = [...(headline?.remarks ?? []), ...conditions].join(' ');
  return (
    <Section>
      {!isSecond && <AnalysisStatus />}
      <p role="status" aria-label="Result" className="visually-hidden">
        {!isStale && !shown?.isEstimate && headline?.sentence}
      </p>
      {shown && headline && (
        <Fading isStale={isStale} isEstimate={shown.isEstimate}>
          <HeadlineView {...headline} isEstimate={shown.isEstimate} />
          {remarks && <Note>{remarks}</Note>}
        </Fading>
      )}
    </Section>
  );
}
