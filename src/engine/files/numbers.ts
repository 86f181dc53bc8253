const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/** `1,234` or `1.234`, where the mark could divide thousands or start the decimals. */
export const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[,.]\d{3}$/;

export const hasDecimalComma = (text: string) => DECIMAL_COMMA.test(text) && !AMBIGUOUS.test(text);

/**
 * A number as people write it (`1.5`, `1,5`, `1 000`, `1,000,000`, `1.000,5`), or NaN. `1,234` is
 * NaN unless the file is known to use decimal commas, and in such a file `1.234` is 1234.
 */
export function parseNumber(written: string, decimalComma = false): number {
  if (!decimalComma && PLAIN.test(written)) return Number(written);
  const text = written.replace('−', '-');
  if (AMBIGUOUS.test(text)) {
    return Number(decimalComma ? text.replace('.', '').replace(',', '.') : text);
  }
  if (PLAIN.test(text) || DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  const grouped = GROUPED.exec(text);
  if (!grouped) return Number.NaN;
  return Number(`${grouped[1].replaceAll(grouped[2], '')}.${grouped[3] ?? 0}`);
}

/** Why a value was not read as a number, to follow it in a message. */
export function whyNotNumber(value: unknown): string {
  if (typeof value !== 'string' || !AMBIGUOUS.test(value)) return 'is not a number';
  const [whole, rest] = value.split(/[,.]/);
  return `could be ${whole}${rest} or ${whole}.${rest}. Write ${whole}${rest} or ${whole}.${rest}0`;
}
