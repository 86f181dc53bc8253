import type { PathTerm, Remainder } from '../../../engine/explain/derivation';
import styles from './derivation.module.css';
import { plainNumber, texNumber, texWhole } from './numbers';
import type { StepProps } from './step';
import { Tex } from './Tex';
import { useTracing } from './tracing';

/** For a remainder that is a term of the sum. */
const REST: Partial<Record<Remainder, string>> = {
  finite: 'The other paths, none likelier than these',
  endless: 'Endlessly many other walks, since a walk can circle',
};

/** The chosen suspect's likelihood, as a sum over paths. */
export function Likelihood({ derivation, row, role, nameOf }: StepProps) {
  const { tracing } = useTracing();
  const { node, paths, remainder, caveat, unlisted, likelihood } = row;
  const rest = REST[remainder];
  return (
    <section aria-label="Likelihood">
      <h3>
        Likelihood: if <bdi>{nameOf(node)}</bdi> is the {role}
      </h3>
      {paths.length > 0 && <p>{derivation.pathRule}</p>}
      <ul className={styles.paths}>
        {paths.map((term) => {
          const route = term.path.map(nameOf);
          return (
            <li key={JSON.stringify(term.path)}>
              <button
                type="button"
                aria-label={`${route.join(' to ')}: ${plainNumber(term.probability)}`}
                className={styles.term}
                {...tracing([node], [term])}
              >
                <span>{route.join(' → ')}</span>
                <Tex>{productOf(term, derivation.pf)}</Tex>
              </button>
            </li>
          );
        })}
        {rest && (
          <li className={styles.rest}>
            <span>{rest}</span>
            <Tex>{texNumber(unlisted)}</Tex>
          </li>
        )}
        <li className={styles.total}>
          <span>{caveat ? 'Estimate' : 'Sum'}</span>
          <Tex>{`P(o \\mid s) ${caveat ? '\\approx' : '='} ${texNumber(likelihood)}`}</Tex>
        </li>
      </ul>
      {caveat && <p>{caveat}</p>}
    </section>
  );
}

function productOf({ coins, choices, probability }: PathTerm, pf: number): string {
  const value = texNumber(probability);
  if (choices === null) return value;
  const factors = [
    ...(coins > 0 ? [coins > 1 ? `${pf}^{${coins}}` : `${pf}`] : []),
    ...(choices > 1 ? [`\\tfrac{1}{${texWhole(choices)}}`] : []),
  ].join(' \\times ');
  return factors === '' || factors === value ? value : `${factors} = ${value}`;
}
