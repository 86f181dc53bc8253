import { placementFigures } from '../../engine/analysis/intervals';
import type { Analysis } from '../../engine/analysis/result';
import type { Summary } from '../../engine/analysis/tally';

/** Each placement's figures, as a row of CSV and an item of `perPlacement`. */
export function placementRows(analysis: Summary & Pick<Analysis, 'perPlacement' | 'overall'>) {
  const { perPlacement = [placementFigures(analysis)], overall } = analysis;
  return perPlacement.map((row, at) => {
    const own = analysis.perPlacement ? overall?.perPlacement?.[at] : overall;
    return {
      placement: at + 1,
      ...row,
      ...(own && { overallBestGuess: own.bestGuess, overallEntropy: own.entropyBits }),
    };
  });
}

/** A result as it is stored or printed. There can be 10,000 rows, so they come only when asked for. */
export function withoutRows<Result extends object>(given: Result): Result {
  const result: Partial<Analysis> = given;
  const { perPlacement: _, ...rest } = result;
  const { perPlacement: __, ...overall } = result.overall ?? {};
  return { ...rest, ...(result.overall && { overall }) } as Result;
}
