import type { CSSProperties } from 'react';
import type { Suspect } from '../../../../engine/mixes/disclosure';
import type { Point } from '../../../kit/canvas/scene';
import styles from './round.module.css';
import type { Passage, Place, RoundLayout } from './roundLayout';

/** What is believed, and perhaps known, about one output. */
export interface Belief {
  suspects: Suspect[];
  /** Not for a baseline, whose one suspect is only a guess. */
  isWeighed?: boolean;
  guess: number | null;
  trueInput: number | null;
  trueSender: number | null;
}

interface WiresProps {
  layout: RoundLayout;
  beliefs: Map<number, Belief>;
  selected: number | null;
  red: number;
  round: number;
}

const FAINTEST = 0.02;
const POOL_CLEARANCE_PX = 4;

function curve(from: Point, to: Point): string {
  const middle = (from.x + to.x) / 2;
  return `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
}

const edgeOf = ({ x, y, width }: Place, side: -1 | 1): Point => ({ x: x + (side * width) / 2, y });
const wireIn = ({ seat, port }: Passage) => curve(edgeOf(seat, 1), port);
const wireOut = ({ seat, port }: Passage) => curve(port, edgeOf(seat, -1));

/** Outside the mix, what the observer saw. Inside it, what the attack believes. */
export function Wires({ layout, beliefs, selected, red, round }: WiresProps) {
  const { senders, inputs, outputs, isCrowd, mix, pool } = layout;
  const chosen = outputs.find(({ message }) => message === selected);
  const fromPool = pool && {
    x: mix.x - mix.width / 2,
    y: pool.y - pool.height / 2 - POOL_CLEARANCE_PX,
  };

  /** A sender's probability is shared among its inputs, or else comes out of the pool. */
  const linksTo = ({ message }: Passage) =>
    (beliefs.get(message)?.suspects ?? [])
      .filter(({ probability }) => probability >= FAINTEST)
      .flatMap(({ sender, probability }) => {
        const own = inputs.filter(({ seat }) => seat.person === sender);
        if (own.length === 0 && fromPool) {
          const seat = senders.find(({ person }) => person === sender);
          const lead = seat && curve(edgeOf(seat, 1), fromPool);
          return { key: -1 - sender, lead, from: fromPool, probability };
        }
        return own.map((input) => ({
          key: input.message,
          lead: wireIn(input),
          from: input.port,
          probability: probability / own.length,
        }));
      });
  const inside = isCrowd ? outputs.filter((output) => output === chosen) : outputs;
  const suspected = chosen ? linksTo(chosen) : [];

  return (
    <svg key={round} className={styles.wires} aria-hidden="true">
      {!isCrowd && (
        <g className={styles.seen}>
          {inputs.map((input) => (
            <path key={input.message} d={wireIn(input)} />
          ))}
          {outputs.map((output) => (
            <path
              key={-1 - output.message}
              d={wireOut(output)}
              data-red={output.seat.person === red}
            />
          ))}
        </g>
      )}
      <g className={styles.believed}>
        {inside.map((output) => (
          <g key={output.message} data-chosen={output === chosen}>
            {linksTo(output).map(({ key, from, probability }) => (
              <path key={key} d={curve(from, output.port)} style={weighted(probability)} />
            ))}
          </g>
        ))}
        {chosen && (
          <g data-chosen>
            {suspected.map(({ key, lead, probability }) => (
              <path key={key} d={lead} style={weighted(probability)} />
            ))}
            {isCrowd && (
              <path d={curve(chosen.port, edgeOf(chosen.button, -1))} style={weighted(1)} />
            )}
          </g>
        )}
      </g>
      <g className={styles.true}>
        {inside.map(({ message, port }) => {
          const trueInput = beliefs.get(message)?.trueInput ?? null;
          if (trueInput === null) return null;
          const input = inputs.find((input) => input.message === trueInput);
          const from = input?.port ?? fromPool;
          const lead = isCrowd && input ? wireIn(input) : '';
          return from && <path key={message} d={lead + curve(from, port)} />;
        })}
      </g>
      <g className={styles.travellers}>
        {inputs.map((input, k) => (
          <Traveller
            key={input.message}
            path={`${wireIn(input)}L${mix.x} ${mix.y}`}
            wait={0.15 * (k / inputs.length)}
          />
        ))}
        {outputs.map((output, k) => (
          <Traveller
            key={-1 - output.message}
            path={`M${mix.x} ${mix.y}L${wireOut(output).slice(1)}`}
            wait={1 + 0.15 * (k / outputs.length)}
            isRed={output.seat.person === red}
          />
        ))}
      </g>
    </svg>
  );
}

function weighted(probability: number): CSSProperties {
  return {
    strokeWidth: `calc(1px + ${probability} * var(--certain-width))`,
    opacity: 0.3 + 0.6 * probability,
  };
}

/** `wait` is in journeys. */
function Traveller({ path, wait, isRed }: { path: string; wait: number; isRed?: boolean }) {
  const style = { offsetPath: `path("${path}")`, animationDelay: `calc(${wait} * var(--journey))` };
  return <circle style={style} data-red={isRed} />;
}
