import { encode } from 'uqr';
import { Dialog, Note } from '../../kit/controls';
import { Query, useQuery } from '../../workspace/jobs';
import { linkToPage } from '../../workspace/persistence/links';
import { isServedLocally } from '../../workspace/route';

/** All that the largest QR code holds. */
const MAX_LINK_LENGTH = 2953;
/** A code of more than this is too fine to scan from a seat. */
const FINE_LINK_LENGTH = 1800;

const linkQuery = new Query<object, string | null>(linkToPage);

export default function QrDialog({ onClose }: { onClose(): void }) {
  const { status, value, message } = useQuery(linkQuery, {});
  const link = value && value.length <= MAX_LINK_LENGTH ? value : null;
  return (
    <Dialog title="Open this on your phone" onClose={onClose}>
      {link && <Code text={link} />}
      {link && link.length > FINE_LINK_LENGTH && (
        <Note>This code is very fine. Scan it from close by, or send the link.</Note>
      )}
      {status !== 'running' && !link && (
        <Note tone="error">
          {message ?? 'This is too large for a QR code. Save it as a file, or copy the link.'}
        </Note>
      )}
      {link && isServedLocally() && (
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
