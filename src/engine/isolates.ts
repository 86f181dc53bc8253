/** Hebrew, Arabic and the other scripts that are written from right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const ISOLATED = /\u2068([^\u2068\u2069]*)\u2069/g;
const INVISIBLE = /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/;

/** A name that can stand in a sentence without changing places with the names and figures beside it. */
export function isolated(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** For a terminal, a spreadsheet or storage, where the marks would show or be copied with the name. */
export function withoutIsolates(text: string): string {
  return text.replace(ISOLATED, (whole, name) => (RIGHT_TO_LEFT.test(name) ? name : whole));
}

/** A figure's names keep their places by markup, since drawing programs may show the marks. */
export function withIsolatesAsMarkup(svg: string): string {
  const marked = svg.replace(/(?<=<(?:text|tspan)\b[^<>]*>)[^<]+/g, (text) =>
    text.replace(ISOLATED, '<tspan unicode-bidi="isolate" direction="rtl">$1</tspan>'),
  );
  // A caption may have been wrapped in the middle of a name.
  return marked.replace(/[\u2068\u2069]/g, '');
}

/** Without the zero-width spaces and marks of writing direction that come along with copied text. */
export function visibleText(text: string): string {
  return INVISIBLE.test(text) ? text.split(INVISIBLE).join('') : text;
}
