import { useEffect, useEffectEvent, useRef, useState } from 'react';
import {
  chanceGiven,
  cluesOf,
  NO_SCORE,
  type Score,
  scoreGuess,
} from '../../../engine/explain/guessing';
import type { Story } from '../../../engine/explain/story';
import { nameIn, nodesOf } from '../../../engine/graph/nodeNames';
import { schemeOf } from '../../../engine/schemes/registry';
import type { Inspection } from '../../../workers/jobs/inspect';
import { shareTables } from '../../../workers/jobs/shareTables';
import type { StoryRequest } from '../../../workers/tasks/explain';
import { useAction } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { useAnalysis } from '../../workspace/queries/analysis';
import { useTopology } from '../../workspace/queries/network';
import { useScenario } from '../../workspace/workspace';

export type Mode = 'watch' | 'guess' | 'pair';
export type Viewpoint = 'happened' | 'seen';

export interface Start {
  /** A node's id: the recipient's, where that is who is sought. Drawn at random if absent. */
  sender?: string;
  mode?: Mode;
}

export type Ends = Record<'sender' | 'recipient', string | null>;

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

export function usePlayback(start: Start | undefined, drawsAtOnce: boolean) {
  const inspection = useAnalysis().value?.inspection ?? null;
  const isRouted = useScenario(({ settings }) => schemeOf(settings).capabilities.sourceRouted);
  const offersPair = isRouted && !start;
  const [chosenMode, setMode] = useState(start?.mode ?? 'watch');
  const mode = chosenMode === 'pair' && !offersPair ? 'watch' : chosenMode;
  const [chosenEnds, setEnds] = useState<Ends>({ sender: null, recipient: null });
  const topology = useTopology();
  /** An end that a new network lacks is forgotten. */
  const known = (id: string | null) =>
    id !== null && topology && nodesOf(topology, [id]).length > 0 ? id : null;
  const ends: Ends = { sender: known(chosenEnds.sender), recipient: known(chosenEnds.recipient) };
  const [chosenViewpoint, setViewpoint] = useState<Viewpoint>('happened');
  const [onlySeen, setOnlySeen] = useState(true);
  const fresh: Session = { ...NO_STORY, inspection, score: NO_SCORE };
  const [stored, setSession] = useState(fresh);
  const session = stored.inspection === inspection ? stored : fresh;
  if (session !== stored) setSession(session);
  const change = (next: Partial<Session>) =>
    setSession((now) => (now.inspection === inspection ? { ...now, ...next } : now));
  const drawing = useAction();
  /** A draw that was asked for before there was a result to draw from. */
  const early = useRef<{ sought?: string }>(drawsAtOnce ? {} : null);

  const { story, step, isPlaying, guess } = session;
  const isSecret = mode === 'guess' && guess === null;
  const viewpoint = isSecret ? 'seen' : chosenViewpoint;
  const frames = story ? (isSecret ? cluesOf(story) : story.frames) : [];
  const last = frames.length - 1;
  const shot = frames.at(step)?.[viewpoint] ?? null;

  function draw(sought?: string, inMode = mode): void {
    early.current = inspection ? null : { sought };
    tell({ sought, mustBeSeen: onlySeen || inMode === 'guess' });
  }

  function pay({ sender, recipient }: Ends): void {
    setEnds({ sender, recipient });
    drawing.clear();
    change(NO_STORY);
    if (sender !== null && recipient !== null)
      tell({ ends: [sender, recipient], mustBeSeen: false });
  }

  function tell(wanted: Omit<StoryRequest, 'draw'>): void {
    if (!inspection) return;
    const { topology, ...study } = inspection;
    const request = { ...wanted, draw: draws++ };
    void drawing.start(async ({ signal }) => {
      const options = await shareTables(pool, topology, study.settings, { signal });
      const story = await pool.run('explain.story', topology, { ...study, ...request }, options);
      change({ ...NO_STORY, story, isPlaying: !reducedMotion.matches });
    });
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
    if (mode === 'pair') pay(ends);
    else if (early.current || start || mode === 'guess')
      draw(early.current?.sought ?? start?.sender);
  });
  useEffect(() => {
    if (inspection) begin();
    return drawing.clear;
  }, [inspection, drawing.clear]);

  const isMoving = isPlaying && step < last;
  const advance = useEffectEvent(() => change({ step: step + 1 }));
  useEffect(() => {
    if (!isMoving || !shot) return;
    const timer = setTimeout(advance, FRAME_MS + LETTER_MS * shot.text.length);
    return () => clearTimeout(timer);
  }, [isMoving, shot]);

  return {
    ...session,
    remark: drawing.message ?? session.remark,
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
    offersPair,
    ends,
    pay,
    /** Between two chosen ends, that draws the route and the padding again. */
    drawAtRandom: () => (mode === 'pair' ? pay(ends) : draw()),
    switchMode(next: Mode) {
      drawing.clear();
      setMode(next);
      change(NO_STORY);
      if (next === 'guess') draw(undefined, next);
      if (next === 'pair') pay(ends);
    },
    /** A click on a node, or a name from the search. */
    choose(id: string) {
      if (mode === 'watch') draw(id);
      else if (mode === 'pair') {
        const isRecipient = ends.sender !== null && ends.recipient === null;
        pay(isRecipient ? { ...ends, recipient: id } : { sender: id, recipient: null });
      } else if (isSecret) makeGuess(id);
      // The second click of a double click must not replace the verdict.
      else if (id === guess) change({ remark: null });
      else if (story && inspection) {
        // Others in the class will have guessed otherwise.
        change({
          remark: chanceGiven(story, id, nameIn(inspection.topology, id)),
          isPlaying: false,
        });
      }
    },
    goTo(wanted: number) {
      if (drawing.message) drawing.clear();
      change({ step: Math.max(0, Math.min(last, wanted)), isPlaying: false, remark: null });
    },
    playOrPause: () => change({ isPlaying: !isMoving, step: step < last ? step : 0 }),
  };
}

export type Playback = ReturnType<typeof usePlayback>;
