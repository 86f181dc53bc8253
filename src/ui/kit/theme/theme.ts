import '@fontsource-variable/inter/wght.css';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { flagName } from '../../../engine/parameters';
import { DARK, FONT_FAMILY, LIGHT, type Palette } from '../../../report/figures/palette';
import './tokens.css';

const systemDark = matchMedia('(prefers-color-scheme: dark)');

const useTheme = create(
  persist(() => ({ chosenDark: null as boolean | null, systemDark: systemDark.matches }), {
    name: 'anonscope-theme',
    version: 1,
    storage: createJSONStorage(() => localStorage),
    partialize: ({ chosenDark }) => ({ chosenDark }),
  }),
);

const paletteOf = (theme: ReturnType<typeof useTheme.getState>) =>
  (theme.chosenDark ?? theme.systemDark) ? DARK : LIGHT;

/** Concrete colours, for the canvas and charts. Style sheets have the same ones as variables. */
export function usePalette(): Palette {
  return useTheme(paletteOf);
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  useTheme.setState((theme) => {
    const dark = paletteOf(theme) !== DARK;
    return { chosenDark: dark === theme.systemDark ? null : dark };
  });
}

function paint(): void {
  const palette = paletteOf(useTheme.getState());
  const { style, dataset } = document.documentElement;
  dataset.theme = palette === DARK ? 'dark' : 'light';
  style.setProperty('--font', FONT_FAMILY);
  for (const [name, colour] of Object.entries(palette)) {
    style.setProperty(`--${flagName(name)}`, String(colour));
  }
}

/** Keeps the page's colour variables in step with the theme, for the life of the page. */
export function followTheme(): void {
  systemDark.addEventListener('change', ({ matches }) =>
    useTheme.setState({ systemDark: matches }),
  );
  useTheme.subscribe(paint);
  paint();
}
