import { NetworkView } from '../graph/NetworkView';
import { NetworkStep } from '../network/NetworkStep';
import { Workbench } from '../shell/Workbench';

export function ExploreTab() {
  return (
    <Workbench steps={<NetworkStep />} answer={null}>
      <NetworkView />
    </Workbench>
  );
}
