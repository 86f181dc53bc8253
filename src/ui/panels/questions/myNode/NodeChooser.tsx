import { MousePointerClick, Smartphone } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { nameIn } from '../../../../engine/graph/nodeNames';
import { withoutIsolates } from '../../../../engine/isolates';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { type Addition, growTopology, hasWallets } from '../../../../engine/scenario/additions';
import { walletIdAt } from '../../../../engine/scenario/wallets';
import { hostOf, WALLET_OFFER, WALLET_QUESTION } from '../../../../report/results/node';
import { Button, IconButton, Note } from '../../../kit/controls';
import { Section } from '../../../kit/layout/Section';
import { useNetwork, useTopology } from '../../../workspace/queries/network';
import type { Overlay } from '../../../workspace/screen';
import { useOverlay, useScenario, useWorkspace } from '../../../workspace/workspace';
import { NodeSearch } from '../../setup/NodeSearch';
import styles from '../questions.module.css';
import { useMyNode } from './useMyNode';

/** Finds the user's node, or their wallet's provider, by name or by a click. */
export function NodeChooser() {
  const { node, isAdversary, job } = useMyNode();
  const topology = useTopology();
  const offersWallet = useScenario(({ settings }) => hasWallets(settings));
  const host = topology && node !== null ? hostOf(topology, node) : undefined;
  const [wantsWallet, setWallet] = useState<boolean | null>(null);
  const [wantsToPick, setPicking] = useState<boolean | null>(null);
  const isWallet = offersWallet && (wantsWallet ?? host !== undefined);
  const isPicking = wantsToPick ?? (node === null || isWallet !== (host !== undefined));
  const setMyNode = useSetMyNode();
  const choose = useCallback(
    (id: string) => {
      setMyNode(id, isWallet);
      setWallet(null);
      setPicking(null);
    },
    [setMyNode, isWallet],
  );
  const whose = isWallet ? "your wallet's provider" : 'your node';
  const overlay = useMemo(
    (): Overlay => ({
      ...(node !== null && !isAdversary && overlayOf(node, job.value)),
      picker: isPicking ? { hint: `Click ${whose}`, onPick: choose } : null,
    }),
    [node, isAdversary, job.value, isPicking, whose, choose],
  );
  useOverlay('page', overlay);

  const walletOffer = offersWallet && !isWallet && (
    <>
      {WALLET_OFFER} <Button onClick={() => setWallet(true)}>Name my provider</Button>
    </>
  );
  return (
    <Section>
      <div className={styles.row}>
        <NodeSearch
          key={whose}
          autoFocus={wantsWallet !== null}
          label={isWallet ? `Find ${whose}` : 'Find your node by alias or key'}
          marked={node === null ? [] : [host ?? node]}
          whenNone={walletOffer}
          onChoose={choose}
        />
        <IconButton
          label={`Pick ${whose} on the network`}
          icon={MousePointerClick}
          aria-pressed={isPicking}
          onClick={() => setPicking(!isPicking)}
        />
        {offersWallet && node !== null && (
          <IconButton
            label={WALLET_QUESTION}
            icon={Smartphone}
            aria-pressed={isWallet}
            onClick={() => setWallet(!isWallet)}
          />
        )}
      </div>
      {node === null && <Note>Search for {whose}, or click it, to see how exposed you are.</Note>}
      {offersWallet && node === null && (
        <Button icon={Smartphone} aria-pressed={isWallet} onClick={() => setWallet(!isWallet)}>
          {WALLET_QUESTION}
        </Button>
      )}
    </Section>
  );
}

/** A wallet is added to the network for as long as it is the user's node. */
function useSetMyNode() {
  const { now, change, changeFocus } = useWorkspace();
  const original = useNetwork().loaded?.topology;
  return useCallback(
    (chosen: string, asProvider: boolean) => {
      if (!original) return;
      const { additions: before, focus, settings } = now();
      const isProvider = asProvider && original.ids.includes(chosen);
      const id = isProvider ? walletIdAt(chosen) : chosen;
      if (id !== focus.myNode?.id || isProvider) {
        const isReplaced = (one: Addition) =>
          one.kind === 'wallet' &&
          walletIdAt(one.host) !== chosen &&
          [id, focus.myNode?.id].includes(walletIdAt(one.host));
        const additions = before.filter((one) => !isReplaced(one));
        if (isProvider) change({ additions: [...additions, { kind: 'wallet', host: chosen }] });
        else if (additions.length < before.length) change({ additions });
      }
      const name = nameIn(growTopology(original, now().additions, settings), id);
      changeFocus({ myNode: { id, name: withoutIsolates(name) } });
    },
    [original, now, change, changeFocus],
  );
}

/** Marks the node, and shades those that share the suspicion when it is seen. */
function overlayOf(node: string, report?: NodeReport<string>): Overlay {
  const suspects = report?.entropy
    ? [{ node, probability: report.suspicion / report.intercepted }, ...report.cover]
    : [];
  return {
    marks: [{ node, tone: 'success', caption: 'my node' }],
    posterior: suspects.sort((a, b) => b.probability - a.probability),
  };
}
