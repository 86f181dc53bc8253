import { Link } from 'lucide-react';
import { useState } from 'react';
import { Button, Dialog, IconButton, Input, notify } from '../../kit/controls';
import { currentTab } from '../route';
import { linksToOwnMachine, linkToPage } from './linkTo';
import { reporting } from './report';
import { saveScenarioFile } from './saveFile';

const SUBJECTS = { explore: 'scenario', experiments: 'sweep', mixes: 'scenario', learn: 'lesson' };

export function CopyLink({ iconOnly }: { iconOnly: boolean }) {
  const [uncopied, setUncopied] = useState<string | null>(null);
  const copy = reporting(async () => {
    const link = await linkToPage();
    if (link === null && currentTab() === 'learn') {
      return notify('This lesson is too large for a link. Download it, and share the file.');
    }
    if (link === null) {
      const action = { label: 'Save scenario', onSelect: reporting(saveScenarioFile) };
      return notify('This scenario is too large for a link. Share it as a file.', { action });
    }
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // Browsers withhold the clipboard on plain http, and some do after any wait.
      return setUncopied(link);
    }
    notify(
      linksToOwnMachine()
        ? 'Link copied. It opens on any machine that runs anonscope at this address.'
        : `Link copied. It opens this ${SUBJECTS[currentTab()]}, and nothing was uploaded.`,
    );
  });
  return (
    <>
      {iconOnly ? (
        <IconButton label="Copy link" icon={Link} onClick={copy} />
      ) : (
        <Button icon={Link} onClick={copy}>
          Copy link
        </Button>
      )}
      {uncopied !== null && (
        <Dialog title="Copy this link" onClose={() => setUncopied(null)}>
          <Input aria-label="Link" readOnly value={uncopied} onFocus={(e) => e.target.select()} />
        </Dialog>
      )}
    </>
  );
}
