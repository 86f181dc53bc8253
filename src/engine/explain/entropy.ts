import { sum } from '../arrays';
import type { Settings } from '../schemes/settings';

/** One suspect's term in the Shannon entropy. */
export function entropyTermBits(probability: number): number {
  return probability > 0 && probability < 1 ? -probability * Math.log2(probability) : 0;
}

/** The entropy of a posterior whose likeliest suspect comes first. */
export function entropyBitsOf(posterior: number[], measure: Settings['entropy']): number {
  return measure === 'min' ? Math.log2(1 / posterior[0]) : sum(posterior.map(entropyTermBits));
}
