import type { Preset } from '../../../engine/sweeps/presets/preset';
import type { Findings } from '../../../report/sweeps/findings';
import { STATISTICS } from '../../../report/sweeps/statistics';
import styles from './experiments.module.css';

export function PaperNotes({ preset, comparisons, cells }: Findings & { preset: Preset }) {
  const isSynthetic = comparisons.some(({ index }) => cells[index]?.outcome?.synthetic);
  return (
    <section aria-label="Against the paper" className={`${styles.card} ${styles.paper}`}>
      <h2>Against the paper</h2>
      {comparisons.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">Value in its text</th>
              <th scope="col">Paper</th>
              <th scope="col">{isSynthetic ? 'Ours, synthetic' : 'Ours'}</th>
            </tr>
          </thead>
          <tbody>
            {comparisons.map(({ claim, where, index, paper, ours }) => (
              <tr key={`${claim.statistic} ${where}`}>
                <th scope="row">
                  {STATISTICS[claim.statistic].label} <span>{where}</span>
                </th>
                <td>{paper}</td>
                <td>{index < 0 ? <span>other settings</span> : ours}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div>
        {preset.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </section>
  );
}
