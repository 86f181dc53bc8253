import type { Palette } from '../../../report/figures/palette';

/** A share of the way from one #rrggbb colour to another. */
export function blend(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [from, to].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, '0');
  });
  return `#${channels.join('')}`;
}

/** As #rrggbbaa with the colour already multiplied by its opacity, which is how sigma blends. */
export function translucent(colour: string, opacity: number): string {
  return blend('#000000', colour, opacity) + blend('#000000', '#ffffff', opacity).slice(-2);
}

export function rampColour({ suspectRamp }: Palette, share: number): string {
  const at = share * (suspectRamp.length - 1);
  return blend(suspectRamp[Math.floor(at)], suspectRamp[Math.ceil(at)], at % 1);
}

/** The series' colours, without the orange that an adversary could be taken for. */
export function classColour({ series }: Palette, index: number): string {
  return series[index === 0 ? 0 : index + 1];
}

export function idleColour({ background, honest }: Palette): string {
  return blend(background, honest, 0.3);
}

export function privacyColour({ background, textMuted }: Palette, isSmall: boolean): string {
  return blend(background, textMuted, isSmall ? 0.75 : 0.35);
}
