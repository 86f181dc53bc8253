import { useState } from 'react';
import { overallFigures, overallTitle, roughEntropyRemark } from '../../../report/results/overall';
import type { Analysis } from '../../../workers/jobs/analyze';
import { Badge, Button, Note } from '../../kit/controls';
import { Fading, Section } from '../../kit/layout/Section';
import { StatusLine } from '../../workspace/jobs';
import { useShownResult } from '../../workspace/queries/analysis';
import { useOverall } from '../../workspace/queries/overall';
import styles from './answer.module.css';
import { FigureTiles } from './HeadlineView';

/** The figures over all transactions. They come last, into room that is kept for them. */
export function Overall() {
  const { shown } = useShownResult();
  const [askedFor, ask] = useState<Analysis | null>(null);
  const job = useOverall((analysis) => analysis === askedFor);
  if (!shown) return null;
  const settings = job.shown?.input.asked.settings ?? shown.asked.settings;
  const overall = job.shown?.value;
  const remark = roughEntropyRemark(shown.analysis);
  return (
    <Section>
      <section aria-label="Over all transactions" className={styles.overall}>
        <h2>{overallTitle(settings)}</h2>
        <Fading isStale={job.isStale && job.status !== 'idle'}>
          <FigureTiles
            figures={overallFigures(overall, settings)}
            isEstimate={Boolean(overall?.simulated)}
          />
          {remark && <Note>{remark}</Note>}
        </Fading>
        <StatusLine job={job} doing="Waiting for the figures above">
          {job.status === 'idle' ? (
            <Button onClick={() => ask(shown.analysis)}>Work it out for all placements</Button>
          ) : overall?.simulated ? (
            <Badge tone="warning">Simulated</Badge>
          ) : (
            <span />
          )}
        </StatusLine>
      </section>
    </Section>
  );
}
