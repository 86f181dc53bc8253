import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import type { Tag, Trail } from '../../../engine/model/explanation';
import type { Mark, Path } from '../../kit/canvas/scene';
import { setOverlay } from '../graph/overlayStore';
import type { Following } from './useFollowing';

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
export function useStoryOverlay(following: Following, hint: string): void {
  const { shot, story, isOver, isSecret, guess } = following;
  const finding = isOver ? story?.finding : null;
  const guessed = isOver ? guess : null;
  const isRight = guessed === story?.sought;
  const onPick = useEffectEvent((id: string) => following.choose(id));

  useLayoutEffect(() => {
    const { trails = [], tags = [], move } = shot ?? {};
    const marks = tags.map(({ kind, ...tag }): Mark<string> => ({ ...tag, ...TAGS[kind] }));
    // A marked node is named even on a crowded network.
    const holder = move?.[1];
    if (holder !== undefined && !marks.some(({ node }) => node === holder)) {
      marks.push({ node: holder, tone: 'accent' });
    }
    if (guessed !== null) {
      const tone = isRight ? 'success' : 'danger';
      marks.push({ node: guessed, tone, caption: 'your guess', ripple: isRight });
    }
    setOverlay({
      story: {
        paths: trails.map(({ nodes, kind }) => ({ nodes, ...TRAILS[kind] })),
        marks,
        token: move ? { from: move[0], to: move[1], tone: 'accent', durationMs: HOP_MS } : null,
        posterior: finding?.suspects ?? [],
        picker: { hint, onPick: (id) => onPick(id) },
      },
    });
  }, [shot, finding, guessed, isRight, hint]);

  useEffect(() => {
    // Framing the whole path would give the sender away.
    const last = story?.frames.at(-1)?.[isSecret ? 'seen' : 'happened'];
    setOverlay({ closeUp: last?.trails.flatMap(({ nodes }) => nodes) ?? null });
  }, [story, isSecret]);

  useLayoutEffect(() => () => setOverlay({ story: null, closeUp: null }), []);
}
