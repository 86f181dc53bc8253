import type { MixSettings } from '../../src/engine/mixes/mixScenario';
import type { Mail } from './mail';
import {
  blend,
  circles,
  contacts,
  dirichlet,
  drift,
  fewerByRank,
  firstApart,
  type Kind,
  noContacts,
  shifts,
  turnover,
  withLoops,
} from './traffic';

/** Traffic, and how it leaves the mix: at once, partly a round `late`, or through a `pool`. */
export type Source = (Kind | Mail) & { late?: number; pool?: number; unrelatedNames?: boolean };

/** With 100 users and rounds of 10, unless said. */
export const KINDS: [work: string, kind: Kind, seeds: number][] = [
  ['20 ranked contacts', { rounds: 1000, habit: contacts(20, 1) }, 2],
  ['50 ranked contacts', { rounds: 1000, habit: contacts(50, 1) }, 2],
  ['No contacts, skew 1.5', { rounds: 1000, habit: noContacts, senders: 1.5, receivers: 1.5 }, 2],
  [
    '20 ranked contacts, skew 1',
    { rounds: 200, habit: contacts(20, 1), senders: 1, receivers: 1 },
    5,
  ],
  [
    '5 contacts, popular receivers, 30% strangers',
    { rounds: 500, habit: contacts(5), receivers: 1, strangers: 0.3 },
    3,
  ],
  ['Dirichlet profiles', { rounds: 400, habit: dirichlet(8), senders: 0.5, receivers: 0.8 }, 2],
  ['Circles of 10', { rounds: 200, habit: circles(10, contacts(6, 1)), strangers: 0.1 }, 2],
  [
    '1, 10 or no contacts',
    { rounds: 400, habit: blend(contacts(1), contacts(10, 1), noContacts) },
    2,
  ],
  [
    'One favourite, 60% strangers',
    { rounds: 400, habit: contacts(1), receivers: 0.7, strangers: 0.6 },
    2,
  ],
  [
    '30 users, rounds of 3',
    { users: 30, roundSize: 3, rounds: 600, habit: contacts(12, 1.5), senders: 0.7 },
    3,
  ],
];

const FEW = { users: 12, roundSize: 4, rounds: 15 };
const CROWD = { users: 50, rounds: 100, habit: contacts(3), once: true };
const ANSWERS = { chance: 0.45, wait: 7 };
const CHATS = { rounds: 200, answers: { chance: 0.8, wait: 1.5 }, pool: 5 };
const desk = (wait: number) => ({ rounds: 300, agents: 6, answers: { chance: 0.9, wait } });
/** One sender writes half of all messages, to anyone. */
export const BROADCASTER: Kind = {
  rounds: 300,
  habit: firstApart(noContacts, contacts(5)),
  hours: (person) => (person === 0 ? 100 : 1),
};
/** The textbook case: only the first sender has contacts. She is five times as busy as the rest. */
export const ALICE: Kind = {
  rounds: 1000,
  habit: firstApart(contacts(10), noContacts),
  hours: (person) => (person === 0 ? 5 : 1),
};
/** Every second sender has contacts. The busiest has none. */
export const HALF_WITH_CONTACTS: Kind = {
  rounds: 1000,
  senders: 1,
  receivers: 1,
  habit: blend(noContacts, contacts(5)),
};
/** Most bursts are lost among a busy sender's or a popular receiver's other messages. */
export const BURSTS_AMONG_THE_BUSY: Kind = {
  roundSize: 50,
  rounds: 80,
  senders: 1,
  receivers: 1,
  habit: noContacts,
  bursts: 0.3,
};

/** The plain sampler is made for long, steady traffic through a threshold mix, and sets no mark here. */
export const HARDER: [work: string, source: Source, seeds: number][] = [
  [
    'Day and night, no contacts',
    { rounds: 400, habit: noContacts, strangers: 1, hours: shifts(2, 20) },
    3,
  ],
  [
    'Turnover, no contacts',
    { rounds: 300, habit: noContacts, strangers: 1, hours: turnover(25, 4) },
    3,
  ],
  [
    'Day and night, 10 ranked contacts, 30% strangers',
    { rounds: 400, habit: contacts(10, 1), strangers: 0.3, hours: shifts(2, 20) },
    3,
  ],
  ['Half answered, 400 rounds', { rounds: 400, habit: contacts(10, 1), replies: 0.5 }, 3],
  ['Half answered, 60 rounds', { rounds: 60, habit: contacts(10, 1), replies: 0.5 }, 10],
  ['Half answered, 40% late', { rounds: 200, habit: contacts(5, 1), replies: 0.5, late: 0.4 }, 4],
  ['Half answered, no contacts', { rounds: 400, habit: noContacts, strangers: 1, replies: 0.5 }, 4],
  ['Quick answers', { rounds: 200, habit: contacts(5, 1), replies: 0.3, quickReplies: 0.3 }, 4],
  ['Half followed up, 60 rounds', { rounds: 60, habit: contacts(5, 1), followUps: 0.5 }, 10],
  ['Half followed up, no contacts', { rounds: 200, habit: noContacts, followUps: 0.5 }, 4],
  [
    'Half followed up, no contacts, pool of 5',
    { rounds: 200, habit: noContacts, followUps: 0.5, pool: 5 },
    4,
  ],
  [
    'Half followed up, 400 users, rounds of 40',
    {
      users: 400,
      roundSize: 40,
      rounds: 300,
      habit: contacts(5, 1),
      strangers: 0.3,
      followUps: 0.5,
    },
    2,
  ],
  [
    'Half followed up, day and night, no contacts',
    { rounds: 300, habit: noContacts, strangers: 1, followUps: 0.5, hours: shifts(2, 12) },
    4,
  ],
  [
    'Sent again after 20 rounds, no contacts',
    { rounds: 300, habit: noContacts, followUps: 0.3, delay: 20 },
    4,
  ],
  [
    'Three shifts of one round, no contacts',
    { rounds: 200, habit: noContacts, strangers: 1, hours: shifts(3, 1) },
    4,
  ],
  [
    'Short shifts, no contacts, 40% late',
    { rounds: 200, habit: noContacts, strangers: 1, hours: shifts(8, 10), late: 0.4 },
    4,
  ],
  ['Bursts, 20 ranked contacts', { rounds: 200, habit: contacts(20, 1), bursts: 0.4 }, 4],
  [
    'Bursts, 500 users, rounds of 50',
    { users: 500, roundSize: 50, rounds: 150, habit: contacts(10, 1), bursts: 0.4 },
    3,
  ],
  [
    'Bursts, 10 ranked contacts, skew 1',
    { rounds: 200, habit: contacts(10, 1), senders: 1, receivers: 1, bursts: 0.4 },
    4,
  ],
  ['Bursts, no contacts, skew 1, rounds of 50', BURSTS_AMONG_THE_BUSY, 3],
  ['Bursts, no contacts', { rounds: 60, habit: noContacts, bursts: 0.4 }, 10],
  ['5 ranked contacts, 40% late', { rounds: 200, habit: contacts(5, 1), late: 0.4 }, 4],
  ['No contacts, pool of 5', { rounds: 300, habit: noContacts, pool: 5 }, 10],
  ['5 contacts, 60 rounds', { rounds: 60, habit: contacts(5) }, 10],
  ['3 contacts, 30 rounds', { rounds: 30, habit: contacts(3) }, 20],
  ['12 users, 15 rounds, 2 contacts', { ...FEW, habit: contacts(2) }, 100],
  ['12 users, 15 rounds, no contacts', { ...FEW, habit: noContacts }, 100],
  [
    '20 users, rounds of 60, 1 contact',
    { users: 20, roundSize: 60, rounds: 30, habit: contacts(1) },
    4,
  ],
  ['45 of 50 users in each round', { ...CROWD, roundSize: 45 }, 4],
  ['40 of 50 users in each round', { ...CROWD, roundSize: 40 }, 3],
  ['25 of 50 users in each round', { ...CROWD, roundSize: 25, rounds: 50 }, 6],
  [
    '24 of 30 users in each round',
    { users: 30, roundSize: 24, rounds: 25, habit: contacts(2), once: true },
    32,
  ],
  [
    '60 users in circles of 10, rounds of 20',
    { users: 60, roundSize: 20, rounds: 150, habit: circles(10, contacts(6, 1)) },
    4,
  ],
  ['Teams of 10, who write evenly', { rounds: 300, habit: circles(10, contacts(10)) }, 3],
  ['Teams of 20, who write evenly', { rounds: 1000, habit: circles(20, contacts(20)) }, 2],
  ['A broadcaster, 5 contacts', BROADCASTER, 3],
  ['Half have contacts, skew 1', HALF_WITH_CONTACTS, 3],
  ['Only one sender has contacts', ALICE, 3],
  [
    'Only one sender has contacts, skew 1',
    {
      rounds: 1000,
      senders: 1,
      receivers: 1,
      habit: blend(noContacts, contacts(3), ...Array(98).fill(noContacts)),
    },
    3,
  ],
  ['30 users, 2 contacts, pool of 20', { users: 30, rounds: 300, habit: contacts(2), pool: 20 }, 3],
  ['3 contacts, new every 100 rounds', { rounds: 400, habit: contacts(3), redrawnAfter: 100 }, 4],
  ['3 contacts, new every 50 rounds', { rounds: 400, habit: contacts(3), redrawnAfter: 50 }, 4],
  ['The busier, the more contacts', { rounds: 300, habit: fewerByRank(60), senders: 1 }, 3],
  ['Help desk', desk(7), 3],
  ['Help desk, quick answers', desk(1), 3],
  ['Help desk, pool of 5', { ...desk(7), pool: 5 }, 3],
  [
    'Slow drift, no contacts, pool of 10',
    { rounds: 1000, habit: noContacts, strangers: 1, hours: drift(100), pool: 10 },
    3,
  ],
  ['Partners who write together', { rounds: 200, habit: contacts(2), partners: 0.95 }, 4],
  ['Answers within the round only', { rounds: 200, habit: contacts(5, 1), quickReplies: 0.3 }, 4],
  [
    'Answers within the round only, 40 rounds',
    { rounds: 40, habit: contacts(5, 1), quickReplies: 0.3 },
    10,
  ],
  [
    'Many answers within the round, no contacts',
    { rounds: 200, habit: noContacts, strangers: 1, quickReplies: 0.5 },
    16,
  ],
  ['A third to oneself', { rounds: 200, habit: withLoops(0.3, contacts(10, 1)) }, 4],
  [
    'Turnover, 10 ranked contacts, 30% strangers',
    { rounds: 300, habit: contacts(10, 1), strangers: 0.3, hours: turnover(25, 4) },
    3,
  ],
  ['E-mail', { rounds: 200, answers: ANSWERS }, 4],
  ['E-mail, pool of 5', { rounds: 200, answers: ANSWERS, pool: 5 }, 4],
  ['E-mail, 15 rounds of 50', { users: 300, roundSize: 50, rounds: 15, answers: ANSWERS }, 10],
  ['Chats, pool of 5', CHATS, 4],
  ['Chats, pool of 5, unrelated names', { ...CHATS, unrelatedNames: true }, 4],
  ['Help desk, quick answers, unrelated names', { ...desk(1), unrelatedNames: true }, 3],
  ['Help desk, pool of 5, unrelated names', { ...desk(7), pool: 5, unrelatedNames: true }, 3],
  [
    'Help desk, quick answers, pool of 5, unrelated names',
    { ...desk(1), pool: 5, unrelatedNames: true },
    3,
  ],
  ['E-mail, unrelated names', { rounds: 200, answers: ANSWERS, unrelatedNames: true }, 4],
  [
    'E-mail, pool of 5, unrelated names',
    { rounds: 200, answers: ANSWERS, pool: 5, unrelatedNames: true },
    6,
  ],
  [
    'Quick e-mail, unrelated names',
    { rounds: 60, answers: { ...ANSWERS, wait: 2 }, unrelatedNames: true },
    20,
  ],
  ['Mailing lists', { rounds: 200, posts: 0.06 }, 4],
  ['Mailing lists, pool of 5', { rounds: 200, posts: 0.06, pool: 5 }, 6],
  ['Mailing lists, pool of 10', { rounds: 400, posts: 0.03, pool: 10 }, 12],
  ['Mailing lists, pool of 5, 40 rounds', { rounds: 40, posts: 0.03, pool: 5 }, 60],
  [
    'E-mail and lists, 20 rounds of 30',
    { users: 200, roundSize: 30, rounds: 20, posts: 0.02, answers: ANSWERS },
    60,
  ],
];

export const LARGE: Kind = {
  users: 1000,
  roundSize: 100,
  rounds: 256,
  habit: contacts(20, 1),
  senders: 1,
  receivers: 1,
};

export const SIMULATED: [
  work: string,
  changes: Partial<MixSettings>,
  seeds: number,
  least: number,
][] = [
  ['Paper, 256 rounds', {}, 3, 0.93],
  ['Paper, uneven', { contacts: 10, contactUse: 'uneven' }, 2, 0.78],
  [
    'Paper, 1 to 20 uneven contacts, skew 1',
    { contacts: 20, contactUse: 'uneven', senderSkew: 1, receiverSkew: 1 },
    4,
    0,
  ],
  ['Paper, sender skew 1.5', { senderSkew: 1.5 }, 3, 0],
  ['Paper, sender skew 2', { senderSkew: 2 }, 3, 0],
  ['Paper, 64 rounds', { rounds: 64 }, 5, 0.15],
  ['Paper, 160 rounds', { rounds: 160 }, 4, 0],
  ['Paper, 1024 rounds', { rounds: 1024 }, 1, 0.93],
  [
    'Pool of 5, 20 ranked contacts',
    {
      users: 100,
      roundSize: 10,
      rounds: 1000,
      mix: 'pool',
      poolSize: 5,
      contacts: 20,
      contactUse: 'ranked',
      receiverSkew: 0.5,
      strangers: 0.1,
    },
    2,
    0,
  ],
  ['Paper, Red-Blue, 256 rounds', { attack: 'red-blue' }, 40, 0.45],
  ['Paper, Red-Blue, 1024 rounds', { attack: 'red-blue', rounds: 1024 }, 10, 0.71],
];
