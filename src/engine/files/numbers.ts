const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
const ONE_GROUP = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/**
 * A number as people write it (`1.5`, `1,5`, `1 000`, `1,000,000`, `1.000,5`), or NaN. A lone
 * `1,234` could be either, and is NaN unless the file is known to use decimal commas.
 */
export function parseNumber(text: string, decimalComma = false): number {
  if (PLAIN.test(text)) return Number(text);
  if (ONE_GROUP.test(text) && !decimalComma) return Number.NaN;
  if (DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  const grouped = GROUPED.exec(text);
  if (!grouped) return Number.NaN;
  return Number(`${grouped[1].replaceAll(grouped[2], '')}.${grouped[3] ?? 0}`);
}

/** Why `parseNumber` gave NaN, to follow the value in a message. */
export function whyNotNumber(value: unknown): string {
  if (typeof value !== 'string' || !ONE_GROUP.test(value)) return 'is not a number';
  return `could be ${value.replace(',', '')} or ${value.replace(',', '.')}. Write one of those`;
}
