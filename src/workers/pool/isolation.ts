/**
 * A page served with these may share memory with its workers, which then need one copy of the
 * routes between them. It can still fetch from hosts that allow that by CORS.
 */
export const ISOLATION_HEADERS = new Map([
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
]);
