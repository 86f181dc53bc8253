/** An element a line, numbers to two places and no generated ids, so that a diff shows what changed. */
export const readableSvg = (svg) =>
  `${String(svg)
    .replace(/<[^>]*>/g, (tag) =>
      tag.replace(/\d+\.\d{3,}/g, (number) => String(+Number(number).toFixed(2))),
    )
    .replace(/recharts\d+-clip/g, 'clip')
    .replace(/ id="recharts-[^"]*"/g, '')
    .replaceAll('><', '>\n<')}\n`;
