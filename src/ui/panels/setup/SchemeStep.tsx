import { Pencil } from 'lucide-react';
import { useId } from 'react';
import { caveatOf } from '../../../engine/analysis/settingsInUse';
import { BLANK_RULES } from '../../../engine/rules/ruleFile';
import { canPool } from '../../../engine/scenario/pooling';
import { inWorld, WORLDS, worldOf } from '../../../engine/schemes/lightning/assumptions';
import {
  chancesOf,
  FEATURED_SCHEMES,
  lacksRules,
  ownRulesOf,
  schemeOf,
  withScheme,
  withSchemeFile,
} from '../../../engine/schemes/registry';
import {
  DEFAULT_SETTINGS,
  PARAMETERS,
  type SchemeName,
  type SettingName,
} from '../../../engine/schemes/settings';
import {
  Badge,
  Button,
  Disclosure,
  Field,
  Note,
  optionsOf,
  ParameterField,
  Segmented,
  Select,
  Step,
} from '../../kit/controls';
import { useTopology } from '../../workspace/queries/network';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import { SettingField } from './SettingField';
import styles from './steps.module.css';

const SCHEME_OPTIONS = optionsOf(PARAMETERS.scheme.choices);
const MAIN = SCHEME_OPTIONS.filter(({ value }) => FEATURED_SCHEMES.includes(value));
const OTHERS = SCHEME_OPTIONS.filter(({ value }) => !FEATURED_SCHEMES.includes(value));

export function SchemeStep({ onEditRules }: { onEditRules(): void }) {
  const { change, changeSettings } = useWorkspace();
  const settings = useScenario((scenario) => scenario.settings);
  const isDrawn = useScenario(canPool);
  const isGenerated = useScenario(({ network }) => network.kind === 'generated');
  const { label, summary, parameters, capabilities, rules } = schemeOf(settings);
  const caveat = caveatOf(settings, useTopology());
  const names: SettingName[] = [...parameters(settings), 'entropy', 'prior', 'seed'];
  if (isGenerated || settings.redraw === 'yes') names.push('redraw');
  if (isDrawn) names.push('placements');
  const folded = names.filter((name) => PARAMETERS[name].advanced);
  const world = worldOf(settings);
  const usual = inWorld(DEFAULT_SETTINGS, world ?? 'today');
  const changed = folded.filter((name) => settings[name] !== usual[name]).length;
  const fieldOf = (name: SettingName) =>
    name === 'prior' || name === 'recipientPrior' ? (
      <PriorField key={name} name={name} />
    ) : (
      <SettingField key={name} name={name} />
    );
  const choose = (scheme: SchemeName) => {
    const next = withScheme(settings, scheme);
    if (!lacksRules(next)) return change({ settings: next }, { isEdit: true });
    change({ settings: withSchemeFile(next, BLANK_RULES) });
    onEditRules();
  };
  const editRules = () => {
    // A built-in file is copied, with the values that its sliders show.
    if (!ownRulesOf(settings))
      change({ settings: { ...settings, scheme: 'rules', schemeFile: rules ?? BLANK_RULES } });
    onEditRules();
  };
  const others = (
    <span className={styles.others} data-chosen={!FEATURED_SCHEMES.includes(settings.scheme)}>
      <Select
        label="Other schemes"
        placeholder="Others"
        value={FEATURED_SCHEMES.includes(settings.scheme) ? null : settings.scheme}
        options={OTHERS}
        onChange={choose}
      />
    </span>
  );
  return (
    <Step number={2} title="Scheme" aside={others}>
      <Segmented label="Scheme" value={settings.scheme} options={MAIN} onChange={choose} />
      <Note>{ownRulesOf(settings) ? `${label}. ${summary}` : summary}</Note>
      {chancesOf(settings).map(({ name, parameter, value }) => (
        <ParameterField
          key={name}
          {...{ parameter, value }}
          onChange={(next) => changeSettings({ [name]: next }, name)}
        />
      ))}
      {(rules || lacksRules(settings)) && (
        <Button icon={Pencil} onClick={editRules}>
          {ownRulesOf(settings) ? 'Edit the rules' : 'Edit a copy of its rules'}
        </Button>
      )}
      {capabilities.sourceRouted && (
        <Segmented
          label="Assumptions"
          value={world}
          options={optionsOf({ today: WORLDS.today.label, paper: WORLDS.paper.label })}
          onChange={(chosen) => changeSettings(WORLDS[chosen].settings)}
        />
      )}
      {names.filter((name) => !folded.includes(name)).map(fieldOf)}
      <div>
        {caveat && (
          <Disclosure summary="What this model leaves out">
            <Note>{caveat}</Note>
          </Disclosure>
        )}
        <Disclosure
          summary={
            <>More settings {changed > 0 && <Badge tone="accent">{changed} changed</Badge>}</>
          }
        >
          {folded.map(fieldOf)}
        </Disclosure>
      </div>
    </Step>
  );
}

function PriorField({ name }: { name: 'prior' | 'recipientPrior' }) {
  const id = useId();
  const { changeSettings } = useWorkspace();
  const topology = useTopology();
  const prior = useScenario((scenario) => scenario.settings[name]);
  const { label, help } = PARAMETERS[name];
  const capacity = topology?.fields.capacitySat ? ['capacity'] : [];
  const names = new Set([
    'uniform',
    'degree',
    ...capacity,
    ...(topology?.attributes.keys() ?? []),
    prior,
  ]);
  return (
    <Field label={label} help={help} htmlFor={id}>
      <Select
        id={id}
        label={label}
        value={prior}
        options={[...names].map((value) => ({ value, label: value }))}
        onChange={(prior) => changeSettings({ [name]: prior })}
      />
    </Field>
  );
}
