import { FolderOpen } from 'lucide-react';
import { counted } from '../../../../engine/format';
import type { MixScenario } from '../../../../engine/mixes/mixScenario';
import { mixAssumption } from '../../../../report/results/traceReading';
import { Button, Note, Segmented, Step } from '../../../kit/controls';
import { useFileChooser } from '../../../workspace/files/FileDoor';
import { OpeningStatus } from '../../../workspace/files/OpeningStatus';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { changeTrace } from '../mixSettings';
import { sizeOf, takeTrace } from '../traceFiles';
import { FoldedFields, MixField } from './MixField';
import { PRESETS, presetOf } from './presets';
import styles from './steps.module.css';

export function TrafficStep() {
  const workspace = useWorkspace();
  const chooseFiles = useFileChooser();
  const preset = useScenario(({ mix }) => presetOf(mix));
  const imported = useScenario(({ mix }) => mix.trace);
  const isPool = useScenario(({ mix }) => mix.settings.mix === 'pool');
  return (
    <Step number={1} title="Traffic">
      <Segmented
        label="Preset"
        value={preset?.value ?? null}
        options={PRESETS}
        onChange={(value) =>
          changeTrace(workspace, null, PRESETS.find((p) => p.value === value)?.traffic)
        }
      />
      {imported ? (
        <Imported {...imported} />
      ) : (
        <>
          <Note>{preset?.summary ?? 'Simulated, with settings of your own.'}</Note>
          <MixField name="users" />
          <MixField name="contacts" />
          <MixField name="roundSize" />
          <MixField name="rounds" />
          <MixField name="mix" />
          {isPool && <MixField name="poolSize" />}
          <FoldedFields
            summary="More about the traffic"
            names={[
              'contactUse',
              'senderSkew',
              'receiverSkew',
              'strangers',
              'targetShare',
              ...(isPool ? (['longestStay'] as const) : []),
            ]}
          />
        </>
      )}
      <Button icon={FolderOpen} onClick={() => chooseFiles(takeTrace)}>
        Open a trace
      </Button>
      <OpeningStatus />
    </Step>
  );
}

function Imported({ name, trace }: NonNullable<MixScenario['trace']>) {
  const workspace = useWorkspace();
  return (
    <div className={styles.imported}>
      <strong>{name}</strong>
      <Note>
        {sizeOf(trace)}, from {counted(trace.senderIds.length, 'sender')} to{' '}
        {counted(trace.receiverIds.length, 'receiver')}. {mixAssumption(trace)}
      </Note>
      <Button onClick={() => changeTrace(workspace, null)}>Simulate instead</Button>
    </div>
  );
}
