import { sum } from '../../../engine/arrays';
import type { SuspectRow } from '../../../engine/explain/derivation';
import { counted, formatBits } from '../../../engine/format';
import styles from './derivation.module.css';
import { plainNumber, texNumber } from './numbers';
import type { StepProps } from './step';
import { Tex } from './Tex';
import { useTracing } from './tracing';

const MOST_TERMS = 8;

export function Bayes({ derivation: { suspects, evidence }, row, nameOf }: StepProps) {
  const productOf = (one: SuspectRow) =>
    `${texNumber(one.prior)} \\times ${texNumber(one.likelihood)}`;
  return (
    <section aria-label="Bayes’ rule">
      <h3>Bayes’ rule</h3>
      <p>The chance of the observation is prior × likelihood, added up over the suspects.</p>
      <div className={styles.sum}>
        <Tex>{'P(o) ='}</Tex>
        <Terms
          {...{ suspects, nameOf }}
          texOf={productOf}
          sizeOf={({ prior, likelihood }) => prior * likelihood}
        />
        <Tex>{`= ${texNumber(evidence)}`}</Tex>
      </div>
      <p>
        The posterior of <bdi>{nameOf(row.node)}</bdi> is its share of that sum.
      </p>
      <div className={styles.sum}>
        <Tex>{'P(s \\mid o) = \\frac{P(s)\\,P(o \\mid s)}{P(o)}'}</Tex>
        <Term rows={[row]} label={`Posterior of ${nameOf(row.node)}`} value={row.posterior}>
          {`= \\frac{${productOf(row)}}{${texNumber(evidence)}} = ${texNumber(row.posterior)}`}
        </Term>
      </div>
    </section>
  );
}

export function Entropy({ derivation: { suspects, entropyBits }, settings, nameOf }: StepProps) {
  const [top] = suspects;
  const isMin = settings.entropy === 'min';
  const title = isMin ? 'Min-entropy' : 'Entropy';
  const inverse = ({ posterior }: SuspectRow) => `\\log_2 \\tfrac{1}{${texNumber(posterior)}}`;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <div className={styles.sum}>
        <Tex>
          {isMin
            ? 'H_\\infty = \\log_2 \\frac{1}{\\max_s P(s \\mid o)}'
            : 'H = \\sum_s P(s \\mid o) \\log_2 \\frac{1}{P(s \\mid o)}'}
        </Tex>
      </div>
      <div className={styles.sum}>
        <Tex>=</Tex>
        <Terms
          suspects={isMin ? [top] : suspects}
          nameOf={nameOf}
          texOf={(row) => (isMin ? inverse(row) : `${texNumber(row.posterior)} ${inverse(row)}`)}
          sizeOf={({ termBits }) => (isMin ? entropyBits : termBits)}
        />
        <Tex>{`= \\textbf{${formatBits(entropyBits)}}`}</Tex>
      </div>
      {suspects.length > 1 && (
        <p>
          That is as much doubt as {plainNumber(2 ** entropyBits)} equally likely suspects leave.
        </p>
      )}
    </section>
  );
}

interface TermsProps extends Pick<StepProps, 'nameOf'> {
  suspects: SuspectRow[];
  texOf(row: SuspectRow): string;
  sizeOf(row: SuspectRow): number;
}

/** A term for each of the likeliest suspects, and one for all the rest. */
function Terms({ suspects, nameOf, texOf, sizeOf }: TermsProps) {
  const rest = suspects.length > MOST_TERMS ? suspects.slice(MOST_TERMS - 1) : [];
  const restSize = sum(rest.map(sizeOf));
  return (
    <>
      {suspects.slice(0, suspects.length - rest.length).map((row, index) => (
        <Term key={row.node} rows={[row]} label={nameOf(row.node)} value={sizeOf(row)} isLabelled>
          {`${index > 0 ? '{}+' : ''} ${texOf(row)}`}
        </Term>
      ))}
      {rest.length > 0 && (
        <Term rows={rest} label={counted(rest.length, 'more suspect')} value={restSize} isLabelled>
          {`{}+ ${texNumber(restSize)}`}
        </Term>
      )}
    </>
  );
}

interface TermProps {
  rows: SuspectRow[];
  label: string;
  value: number;
  /** Writes the label under the term. */
  isLabelled?: boolean;
  children: string;
}

function Term({ rows, label, value, isLabelled, children }: TermProps) {
  const { tracingSuspects } = useTracing();
  return (
    <button
      type="button"
      aria-label={`${label}: ${plainNumber(value)}`}
      className={styles.term}
      {...tracingSuspects(rows)}
    >
      <Tex>{children}</Tex>
      {isLabelled && <bdi>{label}</bdi>}
    </button>
  );
}
