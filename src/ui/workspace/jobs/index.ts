export { Action } from './action';
export { isEqual, Query } from './query';
export type { RunControl } from './run';
export { StatusLine } from './StatusLine';
export {
  type Answered,
  type Asked,
  after,
  isOver,
  type JobView,
  useAction,
  useHeld,
  useQuery,
} from './useJob';
export { useLingering } from './useLingering';
