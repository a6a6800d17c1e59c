import { useState, type ReactNode } from 'react';
import type { Command } from '../../core/commands';
import { count, formatBytes, formatNumber } from '../../core/text/words';
import type { Figures, Preview } from '../../workspace/tools/edits';
import { CANCEL, Dialog, takeIdleFocus } from '../common/Dialog';
import { ChangedLines } from '../common/Diff';
import { Check } from '../common/fields';
import { Alert, Points, Row, Table } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { closeDialog, engine, showDialog, useApp, useSession } from '../state/app';
import { apply } from '../state/change';

type Proposal = ReturnType<typeof useProposal>;

/** A command with its preview, kept current as the user changes it. `madeAt` is the revision whose rows it names. */
export function useProposal(
  proposed: Command | undefined,
  madeAt: number,
  onApplied: (outcome: Preview) => void,
  delay = 0,
) {
  const [removesThinking, setRemovesThinking] = useState(false);
  const [isApplying, setApplying] = useState(false);
  const command = proposed && { ...proposed, removesStaleThinking: removesThinking };
  const { value, refused, isCurrent } = useAnswer(
    async () => command && engine().preview(command, madeAt),
    [command, madeAt, useSession().revision],
    delay,
  );
  const preview = command && value;
  return {
    preview,
    refusal: command && refused,
    isPending: command !== undefined && !isCurrent,
    canApply: preview !== undefined && isCurrent && !isApplying,
    removesThinking,
    setRemovesThinking,
    async apply(this: void) {
      setApplying(true);
      const outcome = await apply(command!, preview!.revision).finally(() => setApplying(false));
      if (outcome) onApplied(outcome);
    },
  };
}

export const ApplyButton = ({ proposal: { canApply, isPending, apply: run } }: { proposal: Proposal }) => (
  <button
    className="primary"
    disabled={!canApply}
    aria-busy={isPending}
    ref={canApply ? takeIdleFocus : undefined}
    onClick={run}
  >
    Apply
  </button>
);

/** What a proposed change would do beyond the obvious, or why it cannot be made. */
export function Consequences({ proposal }: { proposal: Proposal }) {
  const { preview, refusal, removesThinking, setRemovesThinking } = proposal;
  if (refusal) return <Alert>{refusal}</Alert>;
  if (!preview) return null;
  const { consequences, newProblems, staleThinking } = preview;
  return (
    <>
      <Points points={consequences} />
      {newProblems.length > 0 && (
        <p className="callout bad">
          Doctor would then find {count(newProblems.length, 'new problem')}. {newProblems[0]}
        </p>
      )}
      {(staleThinking.blocks > 0 || removesThinking) && (
        <Check isOn={removesThinking} onChange={setRemovesThinking} hint={staleThinking.why}>
          Also remove the later thinking{removesThinking ? '' : ` (${count(staleThinking.blocks, 'block')})`}
        </Check>
      )}
    </>
  );
}

const FIGURES: [keyof Figures, string, (value: number) => string][] = [
  ['problems', 'Problems', formatNumber],
  ['messages', 'Messages sent on resume', formatNumber],
  ['calls', 'Tool calls sent on resume', formatNumber],
  ['tokens', 'Tokens sent, estimated', formatNumber],
  ['size', 'File size', formatBytes],
];

export function BeforeAfter({ preview: { before, after } }: { preview: Preview }) {
  const changed = FIGURES.filter(
    ([key, , format]) =>
      (key === 'tokens' && before.tokens + after.tokens > 0) || format(before[key]) !== format(after[key]),
  );
  return (
    <Table className="before-after" head={['', 'Before', 'After']}>
      {changed.map(([key, name, format]) => (
        <Row key={key} name={name} cells={[format(before[key]), format(after[key])]} />
      ))}
    </Table>
  );
}

interface Props {
  title: string;
  /** Undefined while the user has yet to fill it in. */
  command: Command | undefined;
  /** The revision whose rows it names, if that may not be the latest. */
  madeAt?: number;
  delay?: number;
  /** The dialog closes once this is done. */
  onApplied?: () => unknown;
  /** The command's own options. */
  children?: ReactNode;
}

export function PreviewDialog({ title, command, madeAt, delay, onApplied, children }: Props) {
  const [shownAt] = useState(useSession().revision);
  const finish = (): void => void Promise.resolve(onApplied?.()).then(closeDialog);
  const proposal = useProposal(command, madeAt ?? shownAt, finish, delay);
  const { preview, isPending } = proposal;
  const total = preview?.changedLines ?? 0;

  return (
    <Dialog title={title} buttons={[CANCEL]} footer={<ApplyButton proposal={proposal} />}>
      {children}
      {isPending && !preview && <p className="muted">Working out what would change…</p>}
      <Consequences proposal={proposal} />
      {preview && <BeforeAfter preview={preview} />}
      {preview && (
        <ChangedLines
          summary={count(total, 'line changes', 'lines change')}
          first={preview.firstChanges}
          total={total}
        />
      )}
    </Dialog>
  );
}

/** Shows what a command would do, and applies it if the user agrees. */
export const propose = (title: string, command: Command, madeAt?: number): void =>
  showDialog(<PreviewDialog title={title} command={command} madeAt={madeAt} />);

/** For a tab whose main button applies a command at once. What that did is `done` until the session changes again. */
export function useOutcome() {
  const { revision } = useSession();
  const [last, setLast] = useState<{ outcome: Preview | undefined; command: Command; revision: number }>();
  async function run(command: Command): Promise<void> {
    const outcome = await apply(command);
    setLast({ outcome, command, revision: useApp.getState().session?.revision ?? -1 });
  }
  return { run, done: last?.revision === revision ? last.outcome : undefined, command: last?.command };
}

export const Outcome = ({ label, done, children }: { label: string; done: Preview; children: ReactNode }) => (
  <section className="card good stack" aria-label={label} tabIndex={-1} ref={takeIdleFocus}>
    <Points points={done.consequences} />
    {children}
    <p>To keep this change, save or download the session with the buttons at the top.</p>
  </section>
);
