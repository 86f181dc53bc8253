import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import {
  chanceGiven,
  cluesOf,
  NO_SCORE,
  type Score,
  scoreGuess,
} from '../../../engine/explain/guessing';
import type { Story } from '../../../engine/explain/story';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { Inspection } from '../../../workers/jobs/inspect';
import { shareTables } from '../../../workers/jobs/shareTables';
import { useAnalysis } from '../../workspace/analysisStore';
import { pool } from '../../workspace/pool';

export type Mode = 'watch' | 'guess';
export type Viewpoint = 'happened' | 'seen';

export interface Start {
  /** A node's id: the recipient's, where that is who is sought. Drawn at random if absent. */
  sender?: string;
  mode?: Mode;
}

/** All that belongs to one scenario. */
interface Session {
  inspection: Inspection | null;
  story: Story | null;
  step: number;
  isPlaying: boolean;
  guess: string | null;
  score: Score;
  /** Said in place of the story's line, such as why a request came to nothing. */
  remark: string | null;
}

const NO_STORY = { story: null, step: 0, isPlaying: false, guess: null, remark: null };
/** A frame lasts about as long as its line takes to read. */
const FRAME_MS = 900;
const LETTER_MS = 22;
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Counts on while the page is open, so that no draw repeats another. */
let draws = 0;

export function useFollowing(start?: Start) {
  // Ranking ends by selecting an observation, which must not replace the story's.
  const inspection = useAnalysis((state) => state.observations && state.inspection);
  const [mode, setMode] = useState(start?.mode ?? 'watch');
  const [chosenViewpoint, setViewpoint] = useState<Viewpoint>('happened');
  const [onlySeen, setOnlySeen] = useState(true);
  const fresh: Session = { ...NO_STORY, inspection, score: NO_SCORE };
  const [stored, setSession] = useState(fresh);
  const session = stored.inspection === inspection ? stored : fresh;
  if (session !== stored) setSession(session);
  const change = (next: Partial<Session>) =>
    setSession((now) => (now.inspection === inspection ? { ...now, ...next } : now));
  const drawing = useRef<AbortController>(null);

  const { story, step, isPlaying, guess } = session;
  const isSecret = mode === 'guess' && guess === null;
  const viewpoint = isSecret ? 'seen' : chosenViewpoint;
  const frames = story ? (isSecret ? cluesOf(story) : story.frames) : [];
  const last = frames.length - 1;
  const shot = frames.at(step)?.[viewpoint] ?? null;

  async function draw(sought?: string, inMode = mode): Promise<void> {
    if (!inspection) return;
    drawing.current?.abort();
    drawing.current = new AbortController();
    const { signal } = drawing.current;
    const { topology, ...setup } = inspection;
    const request = { sought, mustBeSeen: onlySeen || inMode === 'guess', draw: draws++ };
    try {
      const options = await shareTables(pool, topology, setup.settings, { signal });
      const story = await pool.run('explain.story', topology, { ...setup, ...request }, options);
      if (!signal.aborted) change({ ...NO_STORY, story, isPlaying: !reducedMotion.matches });
    } catch (error) {
      if (!signal.aborted) change({ ...NO_STORY, remark: messageOf(error) });
    }
  }

  function makeGuess(id: string): void {
    if (!story || !inspection) return;
    if (inspection.adversaries.includes(id)) {
      change({
        remark: `${nameIn(inspection.topology, id)} is an adversary. Guess an honest node.`,
      });
      return;
    }
    const score = scoreGuess(session.score, story, id);
    setViewpoint('happened');
    change({ guess: id, score, step: story.frames.length - 1, isPlaying: false, remark: null });
  }

  const begin = useEffectEvent(() => {
    if (start || mode === 'guess') void draw(start?.sender);
  });
  useEffect(() => {
    if (inspection) begin();
    return () => drawing.current?.abort();
  }, [inspection]);

  const isMoving = isPlaying && step < last;
  const advance = useEffectEvent(() => change({ step: step + 1 }));
  useEffect(() => {
    if (!isMoving || !shot) return;
    const timer = setTimeout(advance, FRAME_MS + LETTER_MS * shot.text.length);
    return () => clearTimeout(timer);
  }, [isMoving, shot]);

  return {
    ...session,
    mode,
    viewpoint,
    onlySeen,
    isSecret,
    isMoving,
    shot,
    steps: frames.length,
    /** Whether the story has come to its conclusion, and so to the posterior. */
    isOver: story !== null && !isSecret && step === last,
    setViewpoint,
    setOnlySeen,
    drawAtRandom: () => void draw(),
    switchMode(next: Mode) {
      drawing.current?.abort();
      setMode(next);
      change(NO_STORY);
      if (next === 'guess') void draw(undefined, next);
    },
    /** A click on a node, or a name from the search. */
    choose(id: string) {
      if (mode === 'watch') void draw(id);
      else if (isSecret) makeGuess(id);
      else if (story && inspection) {
        // Others in the class will have guessed otherwise.
        change({
          remark: chanceGiven(story, id, nameIn(inspection.topology, id)),
          isPlaying: false,
        });
      }
    },
    goTo(wanted: number) {
      change({ step: Math.max(0, Math.min(last, wanted)), isPlaying: false, remark: null });
    },
    playOrPause: () => change({ isPlaying: !isMoving, step: step < last ? step : 0 }),
  };
}

export type Following = ReturnType<typeof useFollowing>;
