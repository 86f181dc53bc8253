import { Check, Mail, X } from 'lucide-react';
import { type CSSProperties, useMemo } from 'react';
import { formatCount, formatShare } from '../../../../engine/format';
import { type Disclosure, positionOf, suspectsOf } from '../../../../engine/mixes/disclosure';
import { observedRoundsOf } from '../../../../engine/mixes/mixScenario';
import type { Trace } from '../../../../engine/mixes/trace';
import { useBoxSize } from '../../../kit/charts/useBoxSize';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { useAttack } from '../attack';
import { redOf, selectedOutputOf, toggleRed } from '../mixSettings';
import { shortName } from '../names';
import { useTruthLabel } from '../useTruth';
import { Key } from './Key';
import { usePlayer } from './player';
import { RovingFocus } from './RovingFocus';
import styles from './round.module.css';
import { labelsOf, layOutRound, MOST_DRAWN, type Place, type RoundLayout } from './roundLayout';
import type { SeatLabel } from './seatLabels';
import { type Belief, Wires } from './Wires';

const MOST_POOL_DOTS = 8;

/** The last round observed: its senders, the mix and its receivers. */
export function RoundPicture({ trace }: { trace: Trace }) {
  const round = useScenario(({ mix }) => observedRoundsOf(trace, mix.settings) - 1);
  const red = useScenario(({ mix }) => redOf(trace, mix.settings));
  const selected = useScenario(({ mix }) => selectedOutputOf(trace, mix.settings));
  const { shown, isStale } = useAttack();
  const result =
    shown?.trace === trace && shown.result.observedRounds === round + 1 ? shown.result : null;
  const isHurried = usePlayer(({ isPlaying, isFast }) => isPlaying && isFast);
  const truthLabel = useTruthLabel();
  const [ref, room] = useBoxSize();
  const [gaugeRef, gauge] = useBoxSize();
  const nameSize = gauge?.fontSize;
  const layout = useMemo(
    () => (room && nameSize ? layOutRound(trace, round, red, { ...room, nameSize }) : null),
    [trace, round, red, room, nameSize],
  );
  const beliefs = new Map(
    layout?.outputs.map(({ message }) => [
      message,
      beliefAbout(
        message,
        trace,
        result,
        truthLabel !== null,
        !layout.isCrowd || message === selected,
      ),
    ]),
  );
  const entering = trace.inputStart[round + 1] - trace.inputStart[round];
  const leaving = trace.outputStart[round + 1] - trace.outputStart[round];
  const held = trace.inputStart[round + 1] - trace.outputStart[round + 1];
  const scene = layout && { trace, layout, beliefs, selected, red, round };
  return (
    <div className={styles.round} data-hurried={isHurried} data-stale={isStale}>
      <p className={styles.hint} data-controls>
        Click a receiver to make it Red, or a message to trace it.
      </p>
      <div className={styles.headings}>
        <h2>Senders</h2>
        <p>
          {formatCount(entering)} in, {formatCount(leaving)} out
          {Math.max(entering, leaving) > MOST_DRAWN && ` (${MOST_DRAWN} drawn)`}
        </p>
        <h2>Receivers</h2>
      </div>
      <div className={styles.scroller}>
        <div ref={ref} className={styles.room} data-crowd={layout?.isCrowd}>
          <div ref={gaugeRef} className={styles.gauge} />
          {scene && (
            <div className={styles.scene} style={{ height: layout.height }}>
              <div className={styles.mix} style={boxOf(layout.mix)}>
                <span>{layout.pool ? 'Pool mix' : 'Mix'}</span>
              </div>
              {layout.pool && <Pool place={layout.pool} held={held} />}
              <Wires {...scene} />
              <Senders {...scene} />
              <Messages {...scene} />
              <Receivers {...scene} />
            </div>
          )}
        </div>
      </div>
      <Key
        entries={[
          { mark: 'believed', label: result?.posterior === null ? 'Guess' : 'Likely sender' },
          red >= 0 && { mark: 'red', label: `Red: ${shortName(trace.receiverIds[red])}` },
          truthLabel !== null && { mark: 'true', label: truthLabel },
          truthLabel !== null && { mark: Check, label: 'Guessed right' },
          truthLabel !== null && { mark: X, label: 'Wrong' },
        ]}
      />
    </div>
  );
}

function beliefAbout(
  output: number,
  { truth, sender }: Trace,
  result: Disclosure | null,
  showsTruth: boolean,
  listsSuspects: boolean,
): Belief {
  const guess = result?.guesses[positionOf(result, output)] ?? null;
  const trueInput = showsTruth && truth ? truth[output] : null;
  const belief = { guess, trueInput, trueSender: trueInput === null ? null : sender[trueInput] };
  if (!result || guess === null || !listsSuspects) return { ...belief, suspects: [] };
  if (result.posterior) return { ...belief, suspects: suspectsOf(result, output), isWeighed: true };
  return { ...belief, suspects: [{ sender: guess, probability: 1 }] };
}

function boxOf({ x, y, width, height }: Place): CSSProperties {
  return { left: x - width / 2, top: y - height / 2, width, height };
}

interface Scene {
  trace: Trace;
  layout: RoundLayout;
  beliefs: Map<number, Belief>;
  selected: number | null;
  red: number;
  round: number;
}

function Pool({ place, held }: { place: Place; held: number }) {
  return (
    <p className={styles.pool} style={boxOf(place)}>
      <span aria-hidden>{held <= MOST_POOL_DOTS && '●'.repeat(Math.max(0, held))}</span>
      {formatCount(held)} kept back
    </p>
  );
}

/** In a crowd, a sender has a seat for each of its messages, and they share its probability. */
function seatCount({ senders }: RoundLayout, sender: number): number {
  return senders.filter(({ person }) => person === sender).length;
}

function SeatText({ text, fit, note }: SeatLabel & { note: string }) {
  return (
    <>
      <span>{text}</span>
      {note && <b className={fit === 'alone' ? 'visually-hidden' : undefined}>{note}</b>}
    </>
  );
}

function Senders({ trace, layout, beliefs, selected }: Scene) {
  const belief = beliefs.get(selected ?? -1);
  const shares = new Map(belief?.suspects.map(({ sender, probability }) => [sender, probability]));
  const seatShares = layout.senders.map(
    ({ person }) => (shares.get(person) ?? 0) / seatCount(layout, person),
  );
  const notes = seatShares.map((share) => {
    if (share < 0.005) return '';
    return belief?.isWeighed ? formatShare(share, 0) : 'guess';
  });
  const labels = labelsOf(layout.senders, trace.senderIds, notes, layout);
  return (
    <>
      <ul aria-label="Senders" className={styles.senders}>
        {layout.senders.map((seat, k) => {
          const isTrue = layout.isCrowd
            ? belief?.trueInput === layout.inputs[k].message
            : belief?.trueSender === seat.person;
          return (
            <li
              key={seat.key}
              className={styles.seat}
              style={{ ...boxOf(seat), '--share': seatShares[k] } as CSSProperties}
              title={trace.senderIds[seat.person]}
              data-active={seat.isActive || notes[k] !== ''}
              data-fit={labels[k].fit}
              data-true={isTrue}
            >
              <SeatText {...labels[k]} note={notes[k]} />
            </li>
          );
        })}
      </ul>
      {!layout.isCrowd &&
        layout.inputs.map(({ message, port }) => (
          <span key={message} className={styles.port} style={{ left: port.x, top: port.y }} />
        ))}
    </>
  );
}

function Messages({ trace, layout, beliefs, selected, red, round }: Scene) {
  const { changeMix } = useWorkspace();
  const stop = Math.max(
    0,
    layout.outputs.findIndex(({ message }) => message === selected),
  );
  return (
    <RovingFocus label="Messages">
      {layout.outputs.map(({ message, seat, button }, k) => {
        const { guess = null, trueSender = null } = beliefs.get(message) ?? {};
        const place = message - trace.outputStart[round] + 1;
        const isRight = guess === null || trueSender === null ? null : guess === trueSender;
        const Icon = isRight === null ? Mail : isRight ? Check : X;
        const label = [
          `Message ${place}, to ${trace.receiverIds[seat.person]}`,
          guess !== null && `guess: ${trace.senderIds[guess]}`,
          isRight !== null && (isRight ? 'right' : 'wrong'),
        ]
          .filter(Boolean)
          .join(', ');
        return (
          <button
            key={place}
            type="button"
            className={styles.message}
            style={boxOf(button)}
            aria-label={label}
            title={label}
            aria-pressed={message === selected}
            tabIndex={k === stop ? 0 : -1}
            data-red={seat.person === red}
            data-right={isRight ?? undefined}
            onClick={() => changeMix({ message: place }, { gesture: 'message' })}
          >
            <Icon aria-hidden />
          </button>
        );
      })}
    </RovingFocus>
  );
}

function Receivers({ trace, layout, red }: Scene) {
  const workspace = useWorkspace();
  const notes = layout.receivers.map(({ person }) =>
    person === red && !layout.isCrowd ? 'Red' : '',
  );
  const labels = labelsOf(layout.receivers, trace.receiverIds, notes, layout);
  const stop = Math.max(
    0,
    layout.receivers.findIndex(({ person }) => person === red),
  );
  return (
    <RovingFocus label="Receivers">
      {layout.receivers.map((seat, k) => (
        <button
          key={seat.key}
          type="button"
          className={styles.seat}
          style={boxOf(seat)}
          title={trace.receiverIds[seat.person]}
          aria-label={trace.receiverIds[seat.person]}
          aria-pressed={seat.person === red}
          tabIndex={k === stop ? 0 : -1}
          data-active={seat.isActive}
          data-fit={labels[k].fit}
          onClick={() => toggleRed(workspace, trace.receiverIds[seat.person])}
        >
          <SeatText {...labels[k]} note={notes[k]} />
        </button>
      ))}
    </RovingFocus>
  );
}
