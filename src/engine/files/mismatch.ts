import { InputError } from '../errors';

/**
 * Why readable files make no network together. 'incomplete' ones lack a companion; a 'fragment'
 * may be the later part of another file, or nothing; 'unrelated' ones hold several networks.
 */
export type Mismatch = 'incomplete' | 'fragment' | 'unrelated';

export class MismatchError extends InputError {
  constructor(
    readonly mismatch: Mismatch,
    message: string,
  ) {
    super(message);
  }
}

export function unrelated(name: string, main: string, advice = 'Open one network at a time.') {
  return new MismatchError('unrelated', `${name} is not part of the network in ${main}. ${advice}`);
}
