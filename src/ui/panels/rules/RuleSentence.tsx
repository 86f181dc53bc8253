import { ArrowDown, ArrowUp, Plus, Trash2, X } from 'lucide-react';
import { InputError } from '../../../engine/errors';
import type { Mistake } from '../../../engine/rules/mistakes';
import {
  type Move,
  PARAMETER_NAME,
  RULE_LIMITS,
  type Rule,
  TARGETS,
} from '../../../engine/rules/ruleFile';
import { actionInWords, SOURCE_WORDS } from '../../../engine/rules/sentences';
import { parseTyped } from '../../../engine/typedNumbers';
import { Button, IconButton, Note, optionsOf, Select } from '../../kit/controls';
import { Blank } from './Blank';
import { withAnotherMove } from './edits';
import styles from './rules.module.css';

const ACTIONS = TARGETS.flatMap((to): Pick<Move, 'to' | 'back'>[] =>
  to === 'broadcast'
    ? [{ to }]
    : [
        { to, back: undefined },
        { to, back: false },
      ],
);
const ACTION_OPTIONS = ACTIONS.map(actionInWords).map((words) => ({ value: words, label: words }));

interface RuleProps {
  rule: Rule;
  /** From 1. */
  number: number;
  mistakes: Mistake[];
  /** The id of the list of known phases, or nothing while phases are not in use. */
  phaseList?: string;
  onChange(rule: Rule): void;
  onRemove(): void;
  onEarlier?(): void;
  onLater?(): void;
}

export function RuleSentence(props: RuleProps) {
  const { rule, number, mistakes, phaseList, onChange, onRemove, onEarlier, onLater } = props;
  const { moves } = rule;
  return (
    <fieldset
      aria-label={`Rule ${number}`}
      className={styles.rule}
      data-wrong={mistakes.some(({ isFatal }) => isFatal)}
    >
      <header>
        <h3>Rule {number}</h3>
        <IconButton
          label="Try this rule earlier"
          icon={ArrowUp}
          disabled={!onEarlier}
          onClick={onEarlier}
        />
        <IconButton
          label="Try this rule later"
          icon={ArrowDown}
          disabled={!onLater}
          onClick={onLater}
        />
        <IconButton label="Remove this rule" icon={Trash2} onClick={onRemove} />
      </header>
      <div className={styles.words}>
        <Select
          label="Applies to"
          value={rule.from ?? 'any'}
          options={optionsOf(SOURCE_WORDS)}
          onChange={(from) => onChange({ ...rule, from: from === 'any' ? undefined : from })}
        />
        {phaseList && (
          <span>
            in phase
            <Blank
              label="In phase"
              placeholder="any"
              list={phaseList}
              value={rule.phase ?? ''}
              onChange={(phase) => onChange({ ...rule, phase: phase || undefined })}
            />
          </span>
        )}
      </div>
      {moves.map((move, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a move has no identity but its place
        <fieldset key={at} aria-label={`Move ${at + 1}`} className={styles.move}>
          <MoveWords
            {...{ move, phaseList }}
            isAlone={moves.length === 1}
            isOtherwise={move.chance === undefined && at > 0}
            onChange={(next) => onChange({ ...rule, moves: moves.with(at, next) })}
          />
          <IconButton
            label="Remove this move"
            icon={X}
            onClick={() => onChange({ ...rule, moves: moves.toSpliced(at, 1) })}
          />
          <Mistakes mistakes={mistakes.filter((mistake) => mistake.move === at)} />
        </fieldset>
      ))}
      <div className={styles.words}>
        {moves.every(({ chance }) => chance !== undefined) && (
          <span>{moves.length > 0 ? 'otherwise broadcast' : 'broadcast'}</span>
        )}
        <Button
          variant="quiet"
          icon={Plus}
          disabled={moves.length >= RULE_LIMITS.moves}
          onClick={() => onChange(withAnotherMove(rule))}
        >
          Add a move
        </Button>
      </div>
      <Mistakes mistakes={mistakes.filter(({ move }) => move === undefined)} />
    </fieldset>
  );
}

interface MoveProps {
  move: Move;
  isAlone: boolean;
  isOtherwise: boolean;
  phaseList?: string;
  onChange(move: Move): void;
}

function MoveWords({ move, isAlone, isOtherwise, phaseList, onChange }: MoveProps) {
  const act = (words: string) => {
    const action = ACTIONS.find((one) => actionInWords(one) === words);
    onChange(
      action?.to === 'broadcast' ? { chance: move.chance, ...action } : { ...move, ...action },
    );
  };
  return (
    <div className={styles.words}>
      {isOtherwise && <span>otherwise</span>}
      <Select label="Action" value={actionInWords(move)} options={ACTION_OPTIONS} onChange={act} />
      {phaseList && move.to !== 'broadcast' && (
        <span>
          in phase
          <Blank
            label="Next phase"
            placeholder="same"
            list={phaseList}
            value={move.phase ?? ''}
            onChange={(phase) => onChange({ ...move, phase: phase || undefined })}
          />
        </span>
      )}
      <span>
        with chance
        <Blank
          label="Chance"
          placeholder={isAlone ? '1' : 'the rest'}
          value={String(move.chance ?? '')}
          onChange={(text) => onChange({ ...move, chance: chanceFrom(text) })}
        />
      </span>
    </div>
  );
}

function chanceFrom(text: string): Move['chance'] {
  if (text === '') return undefined;
  if (PARAMETER_NAME.test(text)) return text;
  const number = parseTyped(text);
  if (Number.isFinite(number)) return number;
  throw new InputError(
    'Not applied. Type a number such as 0.2, a name such as p, or nothing for the rest.',
  );
}

export function Mistakes({ mistakes }: { mistakes: Mistake[] }) {
  return mistakes.map(({ text, isFatal }) => (
    <Note key={text} tone={isFatal ? 'error' : 'warning'}>
      {text}
    </Note>
  ));
}
