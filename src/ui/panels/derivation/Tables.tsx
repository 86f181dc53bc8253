import { useId } from 'react';
import { sum } from '../../../engine/arrays';
import { counted, formatShare } from '../../../engine/format';
import styles from './derivation.module.css';
import { plainNumber } from './numbers';
import type { StepProps } from './step';
import { useTracing } from './tracing';

export function SuspectTable(props: StepProps & { onChoose(id: string): void }) {
  const { tracing, tracingSuspects } = useTracing();
  const { derivation, row: chosen, nameOf, onChoose } = props;
  const { suspects, ruledOut } = derivation;
  const group = useId();
  return (
    <div className={styles.scroller}>
      <table aria-label="Prior, likelihood and posterior" className={styles.table}>
        <thead>
          <tr>
            {['Suspect', 'Prior', 'Likelihood', 'Posterior'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {suspects.map((row) => (
            <tr key={row.node} {...tracingSuspects([row])}>
              <th scope="row">
                <label>
                  <input
                    type="radio"
                    name={group}
                    checked={row === chosen}
                    onChange={() => onChoose(row.node)}
                  />
                  <bdi>{nameOf(row.node)}</bdi>
                </label>
              </th>
              <td>{plainNumber(row.prior)}</td>
              <td>{plainNumber(row.likelihood)}</td>
              <td>{formatShare(row.posterior)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr {...tracing(ruledOut.map(({ node }) => node))}>
            <th scope="row">{counted(ruledOut.length, 'other')}</th>
            <td>{plainNumber(sum(ruledOut.map(({ prior }) => prior)))}</td>
            <td>0</td>
            <td>0%</td>
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

export function RuledOut({ derivation: { ruledOut }, nameOf }: StepProps) {
  const { tracing } = useTracing();
  const reasons = new Set(ruledOut.map(({ reason }) => reason.text));
  return (
    <section aria-label="Ruled out">
      <h3>Why the others have probability zero</h3>
      <dl className={styles.reasons}>
        {[...reasons].map((text) => (
          <div key={text}>
            <dt>
              {ruledOut
                .filter(({ reason }) => reason.text === text)
                .map(({ node, prior }) => (
                  <button
                    key={node}
                    type="button"
                    title={`Prior ${plainNumber(prior)}`}
                    className={styles.term}
                    {...tracing([node])}
                  >
                    <bdi>{nameOf(node)}</bdi>
                  </button>
                ))}
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
