import { useState } from 'react';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { count } from '../../core/text/words';
import type { Work } from '../../workspace/jobs/jobs';
import type { Summary } from '../../workspace/library/library';
import type { Moved, MoveOptions, MoveResult } from '../../workspace/move/move-sessions';
import { CANCEL, Dialog } from '../common/Dialog';
import { Check, Choice, Input, Suggestions } from '../common/fields';
import { Entries, namesOf, type Entry } from '../common/lists';
import { useAnswer, useAttempt } from '../common/use-worker';
import { closeDialog, dismiss, hasUnsavedWork } from '../state/app';
import { library, openOrigin, select, tell, useLibrary, write } from '../state/library';
import { openFromLibrary } from '../state/open-library';
import { useTabDraft } from '../state/unsaved-work';

// A move can be undone only while its library is open.
useLibrary.subscribe(({ opened }, before) => opened !== before.opened && dismiss('move'));

/** Runs work that takes sessions away. If the open one is among them, it is opened where it went. */
async function following<T>(work: () => Promise<T>, newPlaceOf: (path: string, result: T) => string | undefined) {
  useLibrary.setState({ isDeleting: true });
  try {
    const result = await work();
    const path = openOrigin()?.path;
    const place = path && newPlaceOf(path, result);
    if (place && !hasUnsavedWork()) await openFromLibrary(place);
    return result;
  } finally {
    useLibrary.setState({ isDeleting: false });
  }
}

async function undo(moved: Moved[]): Promise<void> {
  const left = await write(() =>
    following(
      () => library().undoMove(moved),
      (open) => moved.find(({ newPath }) => newPath === open)?.path,
    ),
  );
  if (left?.[0])
    tell(`${count(left.length, 'session is', 'sessions are')} not as before. ${left[0].text}`, { tone: 'warn' });
  else if (left) tell('The sessions are back as they were.');
}

const movedIn = (outcomes: (Moved | Refusal)[]): Moved[] =>
  outcomes.filter((outcome): outcome is Moved => !isRefusal(outcome));

/** Gives a refusal only if no session went. */
async function moveAndTell(paths: string[], options: MoveOptions, work: Work): Promise<Refusal | void> {
  const result = await following(
    async () => (await library().move(paths, options, work)) as MoveResult | Refusal,
    (open, done) =>
      isRefusal(done) || options.isCopy ? undefined : movedIn(done.outcomes).find(({ path }) => path === open)?.newPath,
  );
  if (isRefusal(result)) return result;
  const moved = movedIn(result.outcomes);
  const refusals = result.outcomes.filter(isRefusal);
  if (moved.length === 0) return refusals[0];
  closeDialog();
  const gone = moved.map(({ path }) => path);
  select(gone, false);
  const news = [
    `${options.isCopy ? 'Copied' : 'Moved'} ${count(moved.length, 'session')} to ${options.to}.`,
    ...(refusals[0] ? [`${count(refusals.length, 'session')} stayed. ${refusals[0].refused}`] : []),
    ...result.notes.map(({ text }) => text),
  ];
  tell(news.join(' '), {
    // Other news goes with the next click. This stays, so that the user can look at the moved sessions first.
    topic: 'move',
    tone: refusals.length > 0 ? 'warn' : 'plain',
    actions: [{ label: options.isCopy ? 'Undo the copy' : 'Undo the move', run: () => undo(moved) }],
  });
}

const TYPING_DELAY = 400;

export function MoveDialog({ paths }: { paths: string[] }) {
  const [{ sessions }] = useState(useLibrary.getState);
  const chosen = paths.flatMap((path) => sessions.get(path) ?? []);
  const projects = [...new Set([...sessions.values()].flatMap(({ project }) => project ?? []))].sort();
  const [typed, setTyped] = useTabDraft('folder to move to');
  const [verb, setVerb] = useState<'Move' | 'Copy'>('Move');
  const [hasNewId, setNewId] = useState(false);
  const [rewrites, setRewrites] = useState(false);
  const { attempt, isBusy, refusal, progress, stop } = useAttempt();

  const asked = useAnswer(() => library().projectFor(typed), typed);
  const folder = asked.value;
  const options: MoveOptions | undefined =
    !asked.isCurrent || !folder
      ? undefined
      : { to: folder.to, paths: rewrites ? 'all' : 'recorded', isCopy: verb === 'Copy', hasNewId };
  const { value, refused, isCurrent } = useAnswer(
    ({ signal }) => (isBusy ? undefined : options && library().move(paths, { ...options, isDryRun: true }, { signal })),
    [options, isBusy],
    TYPING_DELAY,
  );
  const preview = isCurrent ? value : undefined;
  const isUnsaved = verb === 'Move' && paths.includes(openOrigin()?.path ?? '') && hasUnsavedWork();
  const refusalOf = (path: string): string | undefined => {
    const outcome = preview?.outcomes[paths.indexOf(path)];
    return isRefusal(outcome) ? outcome.refused : undefined;
  };
  const obstacle = isUnsaved
    ? 'The open session has changes that are not saved. Save it in place, or undo them, before it is moved.'
    : isCurrent && refused;

  const stayersFirst = chosen.toSorted((a, b) => Number(!refusalOf(a.path)) - Number(!refusalOf(b.path)));
  const entryOf = (summary: Summary): Entry => ({
    ...namesOf(summary),
    note: refusalOf(summary.path),
    badge: !!refusalOf(summary.path) && ['stays', 'warn'],
  });
  const cancel = isBusy ? { label: 'Stop', run: stop } : CANCEL;
  const footer = isBusy && <progress value={progress} aria-label="Sessions done" />;
  // Thinking is never removed before the preview has said how much.
  const isDisabled = !options || isBusy || Boolean(obstacle) || (rewrites && !preview);
  const main = { label: verb, isDisabled, run: () => attempt((work) => moveAndTell(paths, options!, work)) };
  return (
    <Dialog title={`Move or copy ${count(chosen.length, 'session')}`} buttons={[cancel]} footer={footer} main={main}>
      <fieldset className="stack" disabled={isBusy}>
        <Choice label="Move or copy" options={{ Move: 'Move', Copy: 'Copy' }} chosen={verb} onChange={setVerb} />
        <Input
          title="To the folder"
          className="mono"
          data-autofocus
          list="projects"
          placeholder="The whole path that you will run claude in"
          value={typed}
          onChange={setTyped}
        />
        <Suggestions id="projects" texts={projects} />
        {typed.trim() !== '' && (
          <p className="muted">{folder ? `Claude Code looks for its sessions in ${folder.name}.` : asked.refused}</p>
        )}
        {verb === 'Copy' && (
          <Check
            isOn={hasNewId}
            onChange={setNewId}
            hint="Without a new id, both projects have a session with the same id."
          >
            Give each copy a new id
          </Check>
        )}
        <Check
          isOn={rewrites}
          onChange={setRewrites}
          hint="Prompts, calls and results then name the new folder. Signed thinking after the first change is removed."
        >
          Rewrite paths in the conversation too
        </Check>
      </fieldset>
      {obstacle && <p className="callout warn">{obstacle}</p>}
      {refusal}
      <ul className="consequences" aria-label="What happens" aria-busy={Boolean(options) && !isCurrent}>
        <li>Side files are included, and nothing is overwritten.</li>
        {verb === 'Move' && (
          <li>The original of each session is kept in the trash. Restore the original to undo the move.</li>
        )}
        {preview?.notes.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      <Entries label="To be moved or copied" items={stayersFirst} step={5} entryOf={entryOf} />
    </Dialog>
  );
}
