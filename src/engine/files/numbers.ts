const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

const BLANK = /^(|na|<na>|n\/a|#n\/a|nan|null|none|-)$/i;

/** Empty, or one of the marks that tools write for a missing value. */
export function isBlank(value: unknown): boolean {
  return typeof value === 'string'
    ? BLANK.test(value.trim())
    : value === undefined || value === null;
}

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

/** As seconds, this would be past the year 5000, so a larger time is in milliseconds. */
const LATEST_SECONDS = 1e11;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:[\d:.]+) ?(?:UTC|(Z|[+-]\d\d:\d\d))?)?$/;

/** Unix time from a number or an ISO date, in UTC unless it says. NaN for 0 and anything else. */
export function secondsOf(value: unknown): number {
  const time = typeof value === 'string' ? Number(value) : value;
  if (typeof time !== 'number') return Number.NaN;
  if (time > 0 && time < Infinity) return time > LATEST_SECONDS ? Math.floor(time / 1000) : time;
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(String(value)) ?? [];
  return day ? Date.parse(`${day}T${clock}${zone}`) / 1000 : Number.NaN;
}
