import { InputError } from '../../errors';
import { AMBIGUOUS, hasDecimalComma, parseNumber, secondsOf } from '../../files/numbers';
import { quoted } from '../../files/text';
import { parseTyped } from '../../typedNumbers';

const YEAR_FIRST = /^\d{4}[-/]\d\d?[-/]\d/;
/** A short year needs slashes or two digits in each place, lest 1.2.10 pass for a date. */
const YEAR_LAST =
  /^(?=\S*[-./]\d{4}|\d+\/|\d\d[-.]\d\d)(\d\d?)[-./](\d\d?)[-./](\d{4}|\d\d)(?:,?\s+(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)?\s*(?:([ap])\.?m\.?)?)?$/i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const DAY_THEN_MONTH = /^(?<day>\d\d?)\.?[-/ ]?(?<month>[a-z]{3,9})\.?,?[-/ ]?(?<rest>\d\d.*)$/i;
const MONTH_THEN_DAY = /^(?<month>[a-z]{3,9})\.?[-/ ](?<day>\d\d?),?[-/ ](?<rest>\d\d.*)$/i;
const NUMBERED = /^(\D+)(\d+)$/;
const USE_YEAR_FIRST = 'Write the year first, as in 2026-03-01 14:05.';

/** Which of a date's three numbers is which. */
type Reading = [year: number, month: number, day: number];
const DAY_FIRST: Reading = [2, 1, 0];
const MONTH_FIRST: Reading = [2, 0, 1];
const SHORT_YEAR_FIRST: Reading = [0, 1, 2];

/** NaN for a name. Rounds are counted, so 1,000 is a thousand. */
export function roundNumber(label: string): number {
  const plain = Number(label);
  return Number.isNaN(plain) ? parseTyped(label, true) : plain;
}

/** The number of each label, where the others may settle what 1,000 or 1.000 means. */
export function roundNumbers(labels: string[]): number[] {
  // No tool writes 999 without decimals and one as 1.000.
  const groupsByDots =
    labels.some((label) => /^\d{3}$/.test(label)) &&
    labels.some((label) => /^[1-9]\d{0,2}\.\d\d0$/.test(label));
  const decimalComma = groupsByDots || labels.some(hasDecimalComma);
  return labels.map((label) =>
    decimalComma && AMBIGUOUS.test(label) ? parseNumber(label, true) : roundNumber(label),
  );
}

/** The indices of places, from the lowest. Equal ones keep their order. */
export function orderOf(places: number[]): number[] {
  return [...places.keys()].sort((a, b) => places[a] - places[b]);
}

/** The indices of labels in order of time. They keep the file's order unless all are dates, or like Round 7. */
export function orderInTime(labels: string[]): number[] {
  const asWritten = [...labels.keys()];
  const numbered = labels.map((label) => NUMBERED.exec(label));
  if (numbered.every((parts) => parts && parts[1] === numbered[0]?.[1]))
    return orderOf(numbered.map((parts) => Number(parts?.[2])));
  if (labels.every((label) => YEAR_FIRST.test(label))) {
    const times = labels.map((label) => Date.parse(label));
    return times.every(Number.isFinite) ? orderOf(times) : asWritten;
  }
  const spelt = labels.map(timeWithMonthName);
  if (spelt.every(Number.isFinite)) return orderOf(spelt);
  if (!labels.every((label) => YEAR_LAST.test(label))) return asWritten;

  const [byDay, byMonth, byYear] = [DAY_FIRST, MONTH_FIRST, SHORT_YEAR_FIRST].map((reading) =>
    labels.map((label) => timeOf(label, reading)),
  );
  if ([byDay, byMonth, byYear].some(isRising)) return asWritten;
  const [order, other = order] = [byDay, byMonth]
    .filter((times) => times.every(Number.isFinite))
    .map(orderOf);
  if (!order) {
    const [notByDay, notByMonth] = [byDay, byMonth].map((times) =>
      quoted(labels[times.findIndex(Number.isNaN)]),
    );
    const fault =
      notByDay === notByMonth
        ? `${notByDay} is not a date`
        : `${notByDay} is no date with the day first, and ${notByMonth} is none with the month first`;
    throw new InputError(`The rounds cannot be put in order: ${fault}. ${USE_YEAR_FIRST}`);
  }
  const at = order.findIndex((index, place) => index !== other[place]);
  if (at < 0) return order;
  throw new InputError(
    `The rounds are not in order of time, and ${quoted(labels[order[at]])} could come before or after ` +
      `${quoted(labels[other[at]])}, as the day or the month could be first. Sort the rows by time. ` +
      'Or write the year first, as in 2026-03-01 14:05.',
  );
}

function isRising(times: number[]): boolean {
  return times.every((time, at) => time >= times[Math.max(0, at - 1)]);
}

/** Of 19-Dec-2025 or Feb 8, 2026 9:00 PM. NaN for anything else. */
function timeWithMonthName(label: string): number {
  const parts = (DAY_THEN_MONTH.exec(label) ?? MONTH_THEN_DAY.exec(label))?.groups;
  if (!parts) return Number.NaN;
  const month = MONTHS.indexOf(parts.month.slice(0, 3).toLowerCase()) + 1;
  const inDigits = `${parts.day}/${month}/${parts.rest}`;
  return month > 0 && YEAR_LAST.test(inDigits) ? timeOf(inDigits, DAY_FIRST) : Number.NaN;
}

/** NaN where the reading makes no date of it. */
function timeOf(label: string, reading: Reading): number {
  const [, first, second, third, hour = '0', rest = ':00', half] = YEAR_LAST.exec(label) ?? [];
  const [year, month, day] = reading.map((place) => [first, second, third][place].padStart(2, '0'));
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const clock = `${String(hours).padStart(2, '0')}${rest}`;
  return secondsOf(`${year.padStart(4, '20')}-${month}-${day}T${clock}`);
}
