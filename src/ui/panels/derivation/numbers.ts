const LEAST_PLAIN = 1e-4;
const MOST_PLAIN = 1e6;

/** Three significant digits. */
export function plainNumber(value: number): string {
  const isPlain = value === 0 || Math.abs(value) >= LEAST_PLAIN;
  return isPlain ? String(Number(value.toPrecision(3))) : value.toExponential(2);
}

export function texNumber(value: number): string {
  return withPower(plainNumber(value));
}

export function texWhole(value: number): string {
  return value < MOST_PLAIN ? String(value) : withPower(value.toExponential(2));
}

function withPower(text: string): string {
  return text.replace(/e\+?(-?\d+)/, '{\\cdot}10^{$1}');
}
