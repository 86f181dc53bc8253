import { useEffect, useState } from 'react';
import { encode } from 'uqr';
import { messageOf } from '../../engine/errors';
import { Dialog, Note } from '../controls';
import { linkTo } from '../keep/linkTo';
import { useRoute } from '../shell/route';
import { useScenario } from '../state/scenarioStore';

/** A code of more than this is too fine to scan from a seat. */
const MAX_LINK_LENGTH = 1800;

export default function QrDialog({ onClose }: { onClose(): void }) {
  const { tab } = useRoute();
  const [found, setFound] = useState<{ link: string | null; error?: string }>();
  useEffect(() => {
    const showsScenario = tab === 'explore' || tab === 'mixes';
    const link = showsScenario
      ? linkTo({ kind: 'scenario', content: useScenario.getState() })
      : Promise.resolve(location.href);
    link.then(
      (link) => setFound({ link }),
      (error) => setFound({ link: null, error: messageOf(error) }),
    );
  }, [tab]);
  const link = found?.link && found.link.length <= MAX_LINK_LENGTH ? found.link : null;
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  return (
    <Dialog title="Open this on your phone" onClose={onClose}>
      {link && <Code text={link} />}
      {found && !link && (
        <Note tone="error">
          {found.error ?? 'This is too large for a QR code. Save it as a file, or copy the link.'}
        </Note>
      )}
      {link && isLocal && (
        <Note tone="warning">
          This address works on this computer only. Put the built app on any web host for phones to
          reach it.
        </Note>
      )}
    </Dialog>
  );
}

/** Black on white in either theme, as scanners expect. */
function Code({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg
      role="img"
      aria-label="QR code of the link"
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      style={{ maxHeight: '62dvh', width: '100%' }}
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}
