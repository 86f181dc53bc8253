import { Link } from 'lucide-react';
import { useState } from 'react';
import { Button, Dialog, IconButton, Input, notify } from '../../kit/controls';
import { usePageTools } from '../../workspace/pageTools';
import { linkToPage } from '../../workspace/persistence/links';
import { saveScenarioFile } from '../../workspace/persistence/saveFile';
import { reporting } from '../../workspace/reporting';
import { isServedLocally } from '../../workspace/route';

export function CopyLink({ iconOnly }: { iconOnly: boolean }) {
  const [uncopied, setUncopied] = useState<string | null>(null);
  const { workspace, subject, linkRemark = '' } = usePageTools();
  const copy = reporting(async () => {
    const making = linkToPage();
    const isCopied = await copyText(making);
    const link = await making;
    if (link === null) {
      const save = subject === 'scenario' && workspace && (() => saveScenarioFile(workspace.now()));
      const action = save ? { label: 'Save scenario', onSelect: reporting(save) } : undefined;
      return notify(`This ${subject} is too large for a link. Share it as a file.`, { action });
    }
    if (!isCopied) return setUncopied(link);
    const reach = isServedLocally()
      ? 'It opens on any machine that runs anonscope at this address.'
      : `It opens this ${subject}, and nothing was uploaded.`;
    notify(`Link copied. ${reach} ${linkRemark}`.trim());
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

/**
 * Safari allows a write only within the gesture, so the clipboard is handed the promise of the text.
 * False when there is no text, or the browser withholds the clipboard, as on plain http.
 */
async function copyText(text: Promise<string | null>): Promise<boolean> {
  const blob = text.then((made) =>
    made === null ? Promise.reject(made) : new Blob([made], { type: 'text/plain' }),
  );
  blob.catch(() => undefined);
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return false;
  }
}
