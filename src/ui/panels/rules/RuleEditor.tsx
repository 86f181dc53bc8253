import { FolderOpen, LayoutTemplate, Plus, Save } from 'lucide-react';
import { useId, useState } from 'react';
import { RULE_EXAMPLES } from '../../../engine/rules/examples';
import { mistakesIn } from '../../../engine/rules/mistakes';
import {
  BLANK_RULES,
  phasesOf,
  RULE_LIMITS,
  type Rule,
  type RuleFile,
  withValues,
} from '../../../engine/rules/ruleFile';
import { chancesOf, withSchemeFile } from '../../../engine/schemes/registry';
import { Button, Disclosure, download, Menu, Note, ParameterField, Step } from '../../kit/controls';
import { useFileChooser } from '../../workspace/files/FileDoor';
import type { FileTaker } from '../../workspace/pageTools';
import { slugOf } from '../../workspace/persistence/saveFile';
import { storagePool } from '../../workspace/persistence/storagePool';
import { reporting } from '../../workspace/reporting';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import { Blank } from './Blank';
import { asOwn, isExample, nextRule, swapped, withRules } from './edits';
import { Mistakes, RuleSentence } from './RuleSentence';
import styles from './rules.module.css';

/** The scenario's own rules, as sentences. Each edit is a change of the document, with its undo. */
export default function RuleEditor({ onDone }: { onDone?(): void }) {
  const { change, now } = useWorkspace();
  const settings = useScenario((scenario) => scenario.settings);
  // What is saved is what the sliders show.
  const file = withValues(settings.schemeFile ?? BLANK_RULES, settings);
  const { rules } = file;
  const edit = (next: RuleFile, gesture?: string) =>
    change({ settings: withSchemeFile(now().settings, next) }, { isEdit: true, gesture });
  const editRules = (next: Rule[]) => edit(withRules(file, next));
  const mistakes = mistakesIn(file);
  const phases = phasesOf(file);
  const [wantsPhases, setWantsPhases] = useState(false);
  const hasPhases = phases.length > 1 || file.visible || rules.some(({ phase }) => phase);
  const showsPhases = wantsPhases || hasPhases;
  const phaseList = useId();

  return (
    <div className={styles.editor} data-wide>
      <Step
        title="Your own rules"
        aside={
          onDone && (
            <Button variant="primary" autoFocus onClick={onDone}>
              Done
            </Button>
          )
        }
      >
        <FileTools file={file} opensFiles={Boolean(onDone)} />
        <div className={styles.name}>
          Name
          <Blank
            label="Name of the scheme"
            value={file.name}
            onChange={(name) => name && edit({ ...file, name })}
          />
        </div>
        <Note>
          Whoever holds a transaction applies the first rule that matches. If none does, it
          broadcasts.
        </Note>
        <Mistakes mistakes={mistakes.filter(({ rule }) => rule === undefined)} />
        {rules.map((rule, at) => (
          <RuleSentence
            // biome-ignore lint/suspicious/noArrayIndexKey: a rule has no identity but its place
            key={at}
            rule={rule}
            number={at + 1}
            mistakes={mistakes.filter((mistake) => mistake.rule === at)}
            phaseList={showsPhases ? phaseList : undefined}
            onChange={(next) => editRules(rules.with(at, next))}
            onRemove={() => editRules(rules.toSpliced(at, 1))}
            onEarlier={at > 0 ? () => editRules(swapped(rules, at, at - 1)) : undefined}
            onLater={
              at + 1 < rules.length ? () => editRules(swapped(rules, at, at + 1)) : undefined
            }
          />
        ))}
        <div className={styles.words}>
          <Button
            icon={Plus}
            disabled={rules.length >= RULE_LIMITS.rules}
            onClick={() => editRules([...rules, nextRule(file)])}
          >
            Add a rule
          </Button>
          {!showsPhases && (
            <Button variant="quiet" onClick={() => setWantsPhases(true)}>
              Use phases
            </Button>
          )}
          {showsPhases && (
            <label>
              <input
                type="checkbox"
                checked={file.visible ?? false}
                onChange={({ target }) => edit(asOwn({ ...file, visible: target.checked }))}
              />
              Adversaries see the phase
            </label>
          )}
        </div>
        <datalist id={phaseList}>
          {phases.map((phase) => (
            <option key={phase} value={phase} />
          ))}
        </datalist>
        {chancesOf(settings).map(({ name, parameter, value }) => (
          <ParameterField
            key={name}
            {...{ parameter, value }}
            onChange={(next) => edit(withValues(file, { [name]: next }), name)}
          />
        ))}
        <Disclosure summary="What the words mean">
          <Note>
            A node opened the connections to its outbound peers, and its inbound peers opened theirs
            to it. On a two-way edge the seed decides. Its successors are the few that it keeps in
            the privacy graph.
          </Note>
          <Note>
            “Another” leaves out the node that the transaction came from. A holder with nobody to
            choose broadcasts.
          </Note>
          <Note>
            A name typed as a chance, such as p, becomes a slider that Experiments can sweep.
          </Note>
          <Note>
            A phase travels with the transaction, as a hop counter does. The first is “start”.
          </Note>
        </Disclosure>
      </Step>
    </div>
  );
}

/** A file opens as the user's own work, so a lesson does not offer it. */
function FileTools({ file, opensFiles }: { file: RuleFile; opensFiles: boolean }) {
  const { change, now } = useWorkspace();
  const chooseFiles = useFileChooser();
  // Leaving an example loses nothing, so it need not be kept as earlier work.
  const startFrom = (other: RuleFile) =>
    change({ settings: withSchemeFile(now().settings, other) }, { isEdit: isExample(file) });
  const starts = [BLANK_RULES, ...Object.values(RULE_EXAMPLES)].map((start) => ({
    label: start === BLANK_RULES ? 'No rules' : start.name,
    onSelect: () => startFrom(start),
  }));
  // The door opens a sound rule file by itself. Whatever it leaves gets the reader's own refusal.
  const take: FileTaker = async ([chosen]) =>
    startFrom(await storagePool.run('storage.readRules', null, chosen));
  const save = reporting(async () =>
    download(
      `${slugOf(file.name, 'rules')}.scheme.json`,
      await storagePool.run('storage.writeRules', null, file),
    ),
  );
  return (
    <div className={styles.words}>
      <Menu label="Start from" icon={LayoutTemplate} items={starts} />
      {opensFiles && (
        <Button icon={FolderOpen} onClick={() => chooseFiles(take)}>
          Open
        </Button>
      )}
      <Button icon={Save} onClick={save}>
        Save
      </Button>
    </div>
  );
}
