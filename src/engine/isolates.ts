/** Hebrew, Arabic and the other scripts that are written from right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A name that can stand in a sentence without changing places with the names and figures beside it. */
export function isolated(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** For a terminal, a spreadsheet or storage, where the marks would show or be copied with the name. */
export function withoutIsolates(text: string): string {
  return text.replace(/\u2068([^\u2068\u2069]*)\u2069/g, (whole, name) =>
    RIGHT_TO_LEFT.test(name) ? name : whole,
  );
}
