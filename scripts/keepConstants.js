/**
 * Vite turns each top-level `const` into a `var`. The compiler can then no longer treat it as a
 * constant, and the engine's tight loops fetch and unbox it on every turn.
 */
export const keepConstants = {
  name: 'keep-constants',
  outputOptions: (options) => ({ ...options, topLevelVar: false }),
};
