import { Minimize, Presentation, QrCode, SlidersHorizontal } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { IconButton } from '../../kit/controls';
import './present.css';
import {
  startPresenting,
  stopPresenting,
  usePresenting,
} from '../../workspace/presenter/presenting';

const QrDialog = lazy(() => import('./QrDialog'));

export function PresenterTools() {
  const { isPresenting, showsControls } = usePresenting();
  const [showsCode, setShowsCode] = useState(false);
  return (
    <>
      {isPresenting && (
        <>
          <IconButton
            label="Show the controls"
            icon={SlidersHorizontal}
            aria-pressed={showsControls}
            onClick={() => usePresenting.setState({ showsControls: !showsControls })}
          />
          <IconButton
            label="Show a QR code of this page"
            icon={QrCode}
            onClick={() => setShowsCode(true)}
          />
        </>
      )}
      <IconButton
        label={isPresenting ? 'Stop presenting' : 'Present'}
        icon={isPresenting ? Minimize : Presentation}
        onClick={isPresenting ? stopPresenting : startPresenting}
      />
      <Suspense>{showsCode && <QrDialog onClose={() => setShowsCode(false)} />}</Suspense>
    </>
  );
}
