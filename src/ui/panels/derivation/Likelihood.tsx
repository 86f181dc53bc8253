import type { PathTerm, Remainder } from '../../../engine/explain/derivation';
import type { Settings } from '../../../engine/schemes/settings';
import { plainNumber, texNumber, texWhole } from './numbers';
import type { StepProps } from './step';
import { Tex } from './Tex';
import { tracing } from './tracing';
import styles from './working.module.css';

/** For a remainder that is a term of the sum. */
const REST: Partial<Record<Remainder, string>> = {
  finite: 'The other paths, none likelier than these',
  endless: 'Endlessly many other walks, since a walk can circle',
};

const CAVEATS: Partial<Record<Remainder, string>> = {
  simulated:
    'An estimate from simulated floods. Paths are the commonest in a separate simulation, which leaves out rare ones and the least likely suspects, so they do not add up to it exactly.',
  sampled:
    'An estimate from a sample of paths, as there are too many to list. Those shown are the likeliest, with their exact chances.',
  unplaced:
    'The adversary cannot place this node in the privacy graph. It has no paths to add up, and uses the mean likelihood.',
};

/** The chosen suspect's likelihood, as a sum over paths. */
export function Likelihood({ working, row, role, settings, nameOf }: StepProps) {
  const { node, paths, remainder, unlisted, likelihood } = row;
  const [rest, caveat] = [REST[remainder], CAVEATS[remainder]];
  return (
    <section aria-label="Likelihood">
      <h3>
        Likelihood: if <bdi>{nameOf(node)}</bdi> is the {role}
      </h3>
      {paths.length > 0 && <p>{ruleOf(settings, role)}</p>}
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
                <Tex>{productOf(term, working.pf)}</Tex>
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

function ruleOf({ scheme }: Settings, role: Settings['about']): string {
  if (scheme === 'diffusion') return 'The ways in which its flood reaches the adversary first.';
  if (scheme !== 'lightning') {
    return 'Each path needs every relay’s coin to say “pass on”, and the right pick wherever there is a choice.';
  }
  const other = role === 'sender' ? 'recipient' : 'sender';
  return `Each route is one payment: the chance of that ${other}, split among the routes to choose from.`;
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
