import {
  ArrowRight,
  Check,
  CircleHelp,
  Eye,
  EyeOff,
  Footprints,
  Info,
  type LucideIcon,
  Radio,
  Scale,
  X,
} from 'lucide-react';
import { cluesOf, verdictOf } from '../../../engine/explain/guessing';
import { isOver } from '../../workspace/jobs';
import { useAnalysis } from '../../workspace/queries/analysis';
import { useNodeName } from '../../workspace/queries/nodeNames';
import styles from './playback.module.css';
import type { Playback } from './usePlayback';

interface Line {
  text: string;
  icon: LucideIcon;
  tone?: 'coin' | 'adversary' | 'right' | 'wrong' | 'muted';
}

export function Narration({ playback, role }: { playback: Playback; role: string }) {
  const nameOf = useNodeName();
  const hasNoResult = isOver(useAnalysis().status);
  const line: Line = hasNoResult
    ? { text: 'There is no result, so there is nothing to follow.', icon: Info, tone: 'muted' }
    : lineOf(playback, role, nameOf);
  return (
    <div className={styles.narration}>
      {/* The key starts the animation afresh, so that each coin is seen to flip. */}
      <span key={`${playback.step} ${line.text}`} className={styles.emblem} data-tone={line.tone}>
        <line.icon aria-hidden />
      </span>
      <p role="status" aria-label="Narration">
        {line.text}
      </p>
    </div>
  );
}

function lineOf(playback: Playback, role: string, nameOf: (id: string) => string): Line {
  const { inspection, story, shot, step, steps, guess, remark, isOver, isSecret } = playback;
  if (!inspection) return { text: 'Waiting for the result…', icon: Info, tone: 'muted' };
  if (remark) return { text: remark, icon: Info, tone: 'muted' };
  if (!story && playback.mode === 'pair') {
    const { sender, recipient } = playback.ends;
    const wanted = sender === null ? 'sender' : recipient === null && 'recipient';
    const text = wanted ? `Click the ${wanted} on the network, or find it by name.` : 'Routing…';
    return { text, icon: Footprints };
  }
  if (!story || !shot) {
    const text = isSecret ? 'Drawing…' : `Click a ${role} on the network, or draw one at random.`;
    return { text, icon: Footprints };
  }
  if (isSecret && step === steps - 1) {
    const clues = cluesOf(story).map(({ seen }) => seen.text);
    // The link between two adversaries shows on the network, and would make the line too long.
    const told = new Set([clues[0], clues[step]]);
    return { text: `${[...told].join(' ')} Who is the ${role}?`, icon: CircleHelp };
  }
  if (isOver && guess !== null && playback.viewpoint === 'happened') {
    const text = verdictOf(story, guess, nameOf);
    return guess === story.sought
      ? { text, icon: Check, tone: 'right' }
      : { text, icon: X, tone: 'wrong' };
  }
  const { text, coin, tags } = shot;
  if (isOver) return { text, icon: story.finding ? Scale : EyeOff };
  if (coin) return { text, icon: coin === 'forward' ? ArrowRight : Radio, tone: 'coin' };
  if (tags.some(({ kind }) => kind === 'alarm')) return { text, icon: Eye, tone: 'adversary' };
  if (playback.viewpoint === 'seen') return { text, icon: EyeOff, tone: 'muted' };
  return { text, icon: tags.some(({ kind }) => kind === 'broadcast') ? Radio : Footprints };
}
