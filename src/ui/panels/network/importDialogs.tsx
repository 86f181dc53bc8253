import { type FormEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { Button, Dialog, Input, Note } from '../../kit/controls';
import { opening } from '../../workspace/files/door';
import { importAddress, importText } from '../../workspace/files/importNetwork';
import { OpeningStatus } from '../../workspace/files/OpeningStatus';
import styles from './network.module.css';

interface Closable {
  onClose(): void;
}

export function PasteDialog({ onClose }: Closable) {
  return (
    <ImportDialog title="Paste a network" onSubmit={importText} onClose={onClose}>
      <textarea
        name="given"
        aria-label="Network text"
        className={styles.pasted}
        placeholder={'Ada, Ben\nBen, Cleo\nCleo, Dev'}
        rows={10}
        spellCheck={false}
        required
      />
      <Note>
        One edge a line, with an optional weight; or cells from a spreadsheet, GraphML, GEXF, GML or
        JSON.
      </Note>
    </ImportDialog>
  );
}

export function AddressDialog({ onClose }: Closable) {
  return (
    <ImportDialog title="Open a web address" onSubmit={importAddress} onClose={onClose}>
      <Input name="given" aria-label="Address" inputMode="url" placeholder="https://" required />
      <Note>
        Your browser fetches the file straight from that host. If the host does not allow that,
        download the file and drop it here.
      </Note>
    </ImportDialog>
  );
}

interface ImportDialogProps extends Closable {
  title: string;
  onSubmit(given: string): Promise<boolean>;
  /** With one field named "given". */
  children: ReactNode;
}

/** It stays open when the import fails, so that what was typed can be mended. */
function ImportDialog({ title, onSubmit, onClose, children }: ImportDialogProps) {
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    opening.clear();
    form.current?.given.focus();
  }, []);
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (await onSubmit(form.current?.given.value)) onClose();
  };
  const action = (
    <Button type="submit" form={formId} variant="primary">
      Open
    </Button>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={action}>
      <form ref={form} id={formId} className={styles.step} onSubmit={submit}>
        {children}
        <OpeningStatus />
      </form>
    </Dialog>
  );
}
