import type { Scheme } from '../../model/scheme';
import type { StemSettings } from '../stem/parameters';

export const crowds: Scheme<StemSettings> = {
  label: 'Crowds',
  summary: 'A request hops among members chosen at random from the whole crowd, then leaves it.',
  caveat: () =>
    'Any member can forward to any member, itself included, so the edges play no part. Models one path per sender, and leaves out the web server and local eavesdroppers.',
  noun: 'request',
  parameters: () => ['pf'],
  capabilities: {},
  mechanics: 'crowds',
};
