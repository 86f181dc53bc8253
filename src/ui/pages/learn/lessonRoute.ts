import type { Route } from '../../workspace/route';
/** A lesson's address is #/learn/NAME, with /2, /3 and so on for its later steps. */
export function lessonRoute(name: string, stepIndex = 0): Route {
  return { tab: 'learn', path: stepIndex === 0 ? [name] : [name, String(stepIndex + 1)] };
}
