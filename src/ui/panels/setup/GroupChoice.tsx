import { FileUp } from 'lucide-react';
import { textOf } from '../../../engine/files/decode';
import { compileFilter } from '../../../engine/nodes/filter';
import { readNodeList } from '../../../engine/nodes/nodeList';
import { filterOf, filterRule } from '../../../engine/scenario/adversaries';
import { Button, Input, Note, useDraft } from '../../kit/controls';
import { useFileChooser } from '../../workspace/files/FileDoor';
import { useNodeColumns } from '../../workspace/queries/nodeColumns';
import { useScenario, useWorkspace } from '../../workspace/workspace';

/** Adversaries by the group: those that pass a filter, or those that a file lists. */
export default function GroupChoice() {
  const { change } = useWorkspace();
  const filter = useScenario(({ adversaries }) => filterOf(adversaries) ?? '');
  const { table } = useNodeColumns('network');
  const chooseFiles = useFileChooser();
  const { input, error } = useDraft(filter, (typed) => {
    if (table) compileFilter(typed, table.columns, { isRule: true });
    change({ adversaries: filterRule(typed) });
  });
  const loadList = () =>
    chooseFiles(async (files, { signal }) => {
      if (!table) return;
      const lists = files.map(async (file) =>
        readNodeList(table.topology, textOf(new Uint8Array(await file.arrayBuffer())), file.name),
      );
      const ids = (await Promise.all(lists)).flat();
      signal.throwIfAborted();
      change({ adversaries: [...new Set(ids)] });
    });
  return (
    <>
      <Input aria-label="Adversaries' filter" placeholder="alias=LNBiG* and degree>10" {...input} />
      {error && <Note tone="error">{error}</Note>}
      <Button
        icon={FileUp}
        disabled={!table}
        title="An id or alias on each line"
        onClick={loadList}
      >
        Load a list of nodes
      </Button>
    </>
  );
}
