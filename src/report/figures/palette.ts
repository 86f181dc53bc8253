/** Every colour of the page, the canvas and exported figures, as #rrggbb. */
export interface Palette {
  /** Behind the network. */
  background: string;
  /** Panels, dialogs and figures. */
  surface: string;
  /** Fields, tracks and hovered rows. */
  sunken: string;
  border: string;
  borderStrong: string;
  text: string;
  textMuted: string;
  accent: string;
  accentSoft: string;
  onAccent: string;
  adversary: string;
  adversarySoft: string;
  honest: string;
  edge: string;
  success: string;
  warning: string;
  warningSoft: string;
  danger: string;
  /** From barely suspected to certain. It differs in lightness, so it survives any colour vision. */
  suspectRamp: string[];
  series: string[];
}

export const LIGHT: Palette = {
  background: '#f7f8fa',
  surface: '#ffffff',
  sunken: '#f1f2f6',
  border: '#e4e6ec',
  borderStrong: '#c5c9d4',
  text: '#181b25',
  textMuted: '#5c6375',
  accent: '#4353d0',
  accentSoft: '#eceefc',
  onAccent: '#ffffff',
  adversary: '#c2410c',
  adversarySoft: '#fdf0e7',
  honest: '#98a1b5',
  edge: '#bcc2d0',
  success: '#0b7553',
  warning: '#8a5a00',
  warningSoft: '#fdf4dc',
  danger: '#c0263c',
  suspectRamp: ['#a9c6f5', '#7a9cee', '#5570e0', '#3d45bd', '#2a2380'],
  series: ['#4353d0', '#d9730d', '#0d9373', '#c2559c', '#3a9fd6', '#8a6d1b', '#7d4fc9', '#5c6375'],
};

export const DARK: Palette = {
  background: '#0e1015',
  surface: '#15171e',
  sunken: '#1f222c',
  border: '#282c38',
  borderStrong: '#434959',
  text: '#eceef4',
  textMuted: '#9ba2b5',
  accent: '#909dff',
  accentSoft: '#232748',
  onAccent: '#0e1015',
  adversary: '#ff9352',
  adversarySoft: '#35231a',
  honest: '#687087',
  edge: '#3a4051',
  success: '#4fd1a1',
  warning: '#f0c05a',
  warningSoft: '#312916',
  danger: '#ff8592',
  suspectRamp: ['#4a58b8', '#6479e6', '#85a2ff', '#aecbff', '#e2efff'],
  series: ['#909dff', '#ffa552', '#43cfa6', '#ee8fca', '#6cc6f5', '#d8c05e', '#bb97f7', '#9ba2b5'],
};

export const FONT_FAMILY = "'Inter Variable', Inter, 'Helvetica Neue', Arial, sans-serif";

export function seriesColour({ series }: Palette, index: number): string {
  return series[index % series.length];
}
