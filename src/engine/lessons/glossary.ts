/** Terms that any lesson can mark without explaining them itself. */
export const GLOSSARY = new Map(
  Object.entries({
    adversary:
      'A node that follows the rules but records what it sees, and shares it with the other adversaries.',
    'anonymity set': 'Everyone who could have been the sender, given what the adversary saw.',
    'best guess':
      'The likeliest suspect. An adversary who must name one person does best to name this one.',
    channel: 'A standing link between two Lightning nodes, over which payments can pass.',
    entropy:
      'How much the adversary still does not know, in bits. Each bit doubles the number of equally likely suspects.',
    'forwarding probability':
      'The chance that a relay passes a message on once more, rather than ending its journey.',
    identified: 'Intercepted, and with only one possible sender.',
    intercepted:
      'Passing through at least one adversary. Entropy is measured on these messages alone.',
    likelihood: 'The chance of this observation, supposing that a given node was the sender.',
    median: 'The middle value: half of the intercepted messages do better, and half do worse.',
    mix: 'A relay that collects a batch of messages, changes how they look and sends them on in shuffled order.',
    observation: 'All that the adversaries learn from one message: who handed it to whom.',
    'over all':
      'Counting every transaction, with “nothing was seen” as one more thing that the adversary can learn from.',
    posterior: 'How probable each sender is, after the observation has been taken into account.',
    predecessor: 'The node that handed the message to the first adversary on its way.',
    prior: 'How probable each sender is, before anything has been observed.',
    'privacy graph': 'The few links, chosen from the whole network, along which stems travel.',
    stem: 'The quiet first part of a Dandelion journey, in which each node tells just one other.',
    successor: 'The node that a message is handed to next.',
  }),
);
