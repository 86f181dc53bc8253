import { useMemo, useRef } from 'react';
import type { Tag, Trail } from '../../../engine/model/explanation';
import type { Mark, Path } from '../../kit/canvas/scene';
import type { Overlay } from '../../workspace/screen';
import { useOverlay } from '../../workspace/workspace';
import type { Playback } from './usePlayback';

const HOP_MS = 750;

const TRAILS: Record<Trail['kind'], Omit<Path, 'nodes'>> = {
  travelled: { tone: 'accent' },
  spread: { tone: 'accent', strength: 0.15 },
  observed: { tone: 'adversary', strength: 0.9 },
  linked: { tone: 'adversary', strength: 0.3, dashed: true },
};

const TAGS: Record<Tag['kind'], Omit<Mark, 'node'>> = {
  sought: { tone: 'accent' },
  plain: { tone: 'textMuted' },
  coin: { tone: 'warning' },
  broadcast: { tone: 'accent', ripple: true },
  alarm: { tone: 'adversary', ripple: true },
};

/** Draws the current shot on the network, and takes over its clicks. */
export function useStoryOverlay(playback: Playback, hint: string): void {
  const { shot, story, isOver, isSecret, guess, mode, ends } = playback;
  const waiting = mode === 'pair' && !story ? ends : null;
  const { sender = null, recipient = null } = waiting ?? {};
  const finding = isOver ? story?.finding : null;
  const guessed = isOver ? guess : null;
  const isRight = guessed === story?.sought;
  const latest = useRef(playback);
  latest.current = playback;
  const closeUp = useMemo(() => {
    // Framing the whole path would give the sender away.
    const last = story?.frames.at(-1)?.[isSecret ? 'seen' : 'happened'];
    return last?.trails.flatMap(({ nodes }) => nodes);
  }, [story, isSecret]);

  const overlay = useMemo((): Overlay => {
    const { trails = [], tags = [], move } = shot ?? {};
    const marks = tags.map(({ kind, ...tag }): Mark<string> => ({ ...tag, ...TAGS[kind] }));
    // A marked node is named even on a crowded network.
    const holder = move?.[1];
    if (holder !== undefined && !marks.some(({ node }) => node === holder)) {
      marks.push({ node: holder, tone: 'accent' });
    }
    for (const [caption, node] of Object.entries({ sender, recipient })) {
      if (node !== null) marks.push({ node, tone: 'accent', caption });
    }
    if (guessed !== null) {
      const tone = isRight ? 'success' : 'danger';
      marks.push({ node: guessed, tone, caption: 'your guess', ripple: isRight });
    }
    return {
      paths: trails.map(({ nodes, kind }) => ({ nodes, ...TRAILS[kind] })),
      marks,
      token: move ? { from: move[0], to: move[1], tone: 'accent', durationMs: HOP_MS } : null,
      posterior: finding?.suspects ?? [],
      picker: { hint, onPick: (id) => latest.current.choose(id) },
      closeUp,
    };
  }, [shot, finding, guessed, isRight, hint, closeUp, sender, recipient]);
  useOverlay('story', overlay);
}
