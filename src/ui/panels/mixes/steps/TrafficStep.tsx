import { FolderOpen } from 'lucide-react';
import { useRef } from 'react';
import { counted } from '../../../../engine/format';
import type { MixScenario } from '../../../../engine/mixes/mixScenario';
import { Button, Note, Segmented, Step } from '../../../kit/controls';
import { useScenario } from '../../../workspace/scenarioStore';
import { changeTrace } from '../mixSettings';
import { cancelTraceOpening, openTraceFiles, sizeOf, useTraceOpening } from '../traceFiles';
import { FoldedFields, MixField } from './MixField';
import { PRESETS, presetOf } from './presets';
import styles from './steps.module.css';

export function TrafficStep() {
  const preset = useScenario(({ mix }) => presetOf(mix));
  const imported = useScenario(({ mix }) => mix.trace);
  const isPool = useScenario(({ mix }) => mix.settings.mix === 'pool');
  return (
    <Step number={1} title="Traffic">
      <Segmented
        label="Preset"
        value={preset?.value ?? null}
        options={PRESETS}
        onChange={(value) => changeTrace(null, PRESETS.find((p) => p.value === value)?.traffic)}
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
            names={['contactUse', 'targetShare', ...(isPool ? (['longestStay'] as const) : [])]}
          />
        </>
      )}
      <TraceFiles />
    </Step>
  );
}

function Imported({ name, trace }: NonNullable<MixScenario['trace']>) {
  return (
    <div className={styles.imported}>
      <strong>{name}</strong>
      <Note>
        {sizeOf(trace)}, from {counted(trace.senderIds.length, 'sender')} to{' '}
        {counted(trace.receiverIds.length, 'receiver')}.
      </Note>
      <Button onClick={() => changeTrace(null)}>Simulate instead</Button>
    </div>
  );
}

function TraceFiles() {
  const picker = useRef<HTMLInputElement>(null);
  const opening = useTraceOpening((state) => state.name);
  return (
    <>
      <div className={styles.files}>
        <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
          Open a trace
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = '';
            if (files.length > 0) void openTraceFiles(files);
          }}
        />
      </div>
      {opening !== null && (
        <div role="status" className={styles.files}>
          <Note>Opening {opening}…</Note>
          <Button variant="quiet" onClick={cancelTraceOpening}>
            Cancel
          </Button>
        </div>
      )}
    </>
  );
}
