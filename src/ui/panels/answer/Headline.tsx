import type { ReactNode } from 'react';
import { analysisHeadline } from '../../../report/results/analysis';
import { conditionsOf } from '../../../report/results/setup';
import { Note } from '../../kit/controls';
import { Fading, Section } from '../../kit/layout/Section';
import { useShownResult } from '../../workspace/queries/analysis';
import { AnalysisStatus } from './AnalysisStatus';
import { HeadlineView } from './HeadlineView';

/**
 * How the run stands, the answer in a sentence, its four figures, and what they assume.
 * One with a `heading` comes second and leaves the run to the first, which may state the assumptions too.
 */
export function Headline({
  heading,
  areConditionsStated,
}: {
  heading?: ReactNode;
  areConditionsStated?: boolean;
}) {
  const { shown, isStale } = useShownResult();
  const headline = shown && analysisHeadline(shown.analysis, shown.asked.settings);
  const conditions =
    shown && !areConditionsStated ? conditionsOf(shown.asked.topology, shown.asked.settings) : [];
  const remarks = [...(headline?.remarks ?? []), ...conditions].join(' ');
  return (
    <Section>
      {heading ?? <AnalysisStatus />}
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
