/** A little over Inter's average. Figures are also drawn in Node, where text cannot be measured. */
const EM_PER_CHARACTER = 0.56;

export const LINE_HEIGHT = 1.3;

export function textWidth(text: string, fontSize: number): number {
  return text.length * EM_PER_CHARACTER * fontSize;
}

export function clipText(text: string, width: number, fontSize: number): string {
  const room = Math.max(2, Math.floor(width / (EM_PER_CHARACTER * fontSize)));
  const characters = [...text];
  return characters.length <= room
    ? text
    : `${characters
        .slice(0, room - 1)
        .join('')
        .trimEnd()}…`;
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
