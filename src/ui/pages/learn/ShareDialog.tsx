import { Download, Link } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StoredDocument } from '../../../engine/documents';
import { Button, Dialog, download, Input, Note } from '../../kit/controls';
import { Query, useQuery } from '../../workspace/jobs';
import { linkTo } from '../../workspace/persistence/links';
import { storagePool } from '../../workspace/persistence/storagePool';
import { reporting } from '../../workspace/reporting';
import { isServedLocally, type Route } from '../../workspace/route';
import styles from './cards.module.css';

interface Shared {
  stored: StoredDocument;
  /** Where its link leads. */
  route: Route;
}

interface ShareProps extends Shared {
  title: string;
  fileName: string;
  action?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

export async function saveDocument(stored: StoredDocument, fileName: string): Promise<void> {
  download(fileName, await storagePool.run('storage.writeFile', null, stored));
}

const linkQuery = new Query<Shared, string | null>(({ stored, route }) => linkTo(stored, route));

/** Offers a document as a file and as a link. */
export function ShareDialog(props: ShareProps) {
  const { title, stored, route, fileName, action, onClose, children } = props;
  const { value: link } = useQuery(linkQuery, { stored, route });
  const [copyLabel, setCopyLabel] = useState('Copy the link');
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setCopyLabel('Copied');
    } catch {
      setCopyLabel('Select the link to copy it');
    }
  };
  const save = reporting(() => saveDocument(stored, fileName));
  const actions = (
    <div className={styles.actions}>
      {action}
      <Button icon={Link} disabled={!link} onClick={() => link && copy(link)}>
        {copyLabel}
      </Button>
      <Button variant="primary" icon={Download} onClick={save}>
        Download the file
      </Button>
    </div>
  );
  return (
    <Dialog {...{ title, onClose, actions }}>
      <div className={styles.outcome}>
        {children}
        {link === null ? (
          <Note>This is too large for a link.</Note>
        ) : (
          <Input
            aria-label="Link"
            readOnly
            value={link ?? ''}
            onFocus={({ target }) => target.select()}
          />
        )}
        {link && stored.kind === 'lesson' && isServedLocally() && (
          <Note>
            The link opens only where anonscope runs at this address. The file opens anywhere.
          </Note>
        )}
      </div>
    </Dialog>
  );
}
