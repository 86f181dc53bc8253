/** A lesson's address is #/learn/NAME, with /2, /3 and so on for its later steps. */
export function addressOf(name: string, stepIndex = 0): string {
  return `#/learn/${name}${stepIndex === 0 ? '' : `/${stepIndex + 1}`}`;
}

export function placeInAddress(): { name: string; stepIndex: number } {
  const [, , name = '', step] = location.hash.split('?')[0].split('/');
  return { name, stepIndex: /^[1-9]\d*$/.test(step) ? Number(step) - 1 : 0 };
}
