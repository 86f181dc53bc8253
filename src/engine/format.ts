/** 98.2%. A share that is nearly but not quite none or all never reads as 0% or 100%. */
export function formatShare(share: number, digits = 1): string {
  const step = 10 ** -digits;
  const percent = 100 * share;
  if (percent > 0 && percent < step / 2) return `<${step.toFixed(digits)}%`;
  if (percent < 100 - 1e-7 && percent >= 100 - step / 2) return `>${(100 - step).toFixed(digits)}%`;
  return `${Number(percent.toFixed(digits))}%`;
}

export function formatBits(bits: number): string {
  const rounded = Number(bits.toFixed(2));
  return `${rounded} ${rounded === 1 ? 'bit' : 'bits'}`;
}

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en');
}

/** "12 s", "5 min". */
export function formatSeconds(seconds: number): string {
  return seconds < 100 ? `${Math.ceil(seconds)} s` : `${formatCount(seconds / 60)} min`;
}

/** "1 node", "1,234 nodes". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** The number of equally likely suspects that gives this entropy. */
export function suspectsAt(bits: number): string {
  const suspects = 2 ** bits;
  return suspects.toLocaleString('en', { maximumFractionDigits: suspects < 10 ? 1 : 0 });
}
