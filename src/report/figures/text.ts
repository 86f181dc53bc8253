export const LINE_HEIGHT = 1.3;

/** Close to Inter's widths. Figures are also drawn in Node, where text cannot be measured. */
function emOf(character: string): number {
  if (/[ .,:;'()fijlrtI]/.test(character)) return 0.33;
  if (/[mwMW%]/.test(character) || character > '\u2000') return 0.95;
  return /[a-z]/.test(character) ? 0.58 : 0.65;
}

export function textWidth(text: string, fontSize: number): number {
  return [...text].reduce((width, character) => width + emOf(character) * fontSize, 0);
}

export function clipText(text: string, width: number, fontSize: number): string {
  if (textWidth(text, fontSize) <= width) return text;
  // Keeps what tells similar names apart: a dump's date, or the bracket after a shared alias.
  const [, date, bracket] = /^\S+?(\d{4}-\d\d-\d\d)|( \([^\s()]+\))$/.exec(text) ?? [];
  const telling = date ?? bracket ?? '';
  const end = textWidth(`…${telling}`, fontSize) <= width ? `…${telling}` : '…';
  let kept = '';
  for (const character of end === '…' ? text : text.slice(0, text.lastIndexOf(telling))) {
    if (textWidth(kept + character + end, fontSize) > width) break;
    kept += character;
  }
  return kept.trimEnd() + end;
}

/** Breaks at spaces. What does not fit in `maxLines` ends in an ellipsis. */
export function wrapText(
  text: string,
  width: number,
  fontSize: number,
  maxLines = Infinity,
): string[] {
  const lines: string[] = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const joined = `${lines.at(-1)} ${word}`;
    const continues =
      lines.length >= maxLines || (lines.length > 0 && textWidth(joined, fontSize) <= width);
    if (continues) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.map((line) => clipText(line, width, fontSize));
}
