import { useEffect, useState, type SyntheticEvent } from 'react';
import { isRefusal } from '../../core/common/sentences';
import { count, listOf } from '../../core/text/words';
import type { NotRead } from '../../workspace/api/api.d';
import type { ShownHolder } from '../../workspace/bulk/scrub';
import type { LibraryScrubbed } from '../../workspace/library/scan';
import { Headline } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { TextArea } from '../common/fields';
import { Alert, Entries, Excerpt, SomeOf, type Entry } from '../common/lists';
import { useAnswer, useAttempt } from '../common/use-worker';
import type { Action } from '../state/app';
import { library } from '../state/library';
import { useDraft } from '../state/unsaved-work';
import './bulk.css';

/** What a search of a history passed over. */
export function NotSearched({ files, isHomeOpen }: { files: readonly NotRead[]; isHomeOpen: boolean }) {
  return (
    <>
      <p className={isHomeOpen ? 'muted' : 'callout warn'}>
        {isHomeOpen
          ? 'A page cannot reach ~/.claude.json, background tasks’ output, links or an archive outside this folder. The command line searches those too.'
          : 'Only sessions and their backups were searched. Open the folder ~/.claude itself to search typed prompts, pastes, plans, memory and checkpoints too.'}
      </p>
      {files.length > 0 && (
        <details>
          <summary>{count(files.length, 'file was', 'files were')} not searched in full</summary>
          <Entries
            label="Not searched in full"
            items={files}
            entryOf={({ path, reason }) => ({ title: path, note: reason })}
          />
        </details>
      )}
    </>
  );
}

const COPIES = ['copy', 'copies'] as const;

const isCopy = ({ kind }: Pick<ShownHolder, 'kind'>): boolean => kind === 'backup' || kind === 'trash';

function entryOf(holder: ShownHolder): Entry {
  const { path, session, kind, kinds, copies, context, action, reason } = holder;
  const removal = kind === 'checkpoint' && action === 'remove' ? ' This checkpoint will be removed.' : '';
  const note = session ? context && <Excerpt snippet={context} /> : `${listOf(kinds)}.${removal}`;
  return { path: session || path, note, badge: [count(copies, ...COPIES), 'bad'], warning: !isCopy(holder) && reason };
}

function describePlaces(holders: ShownHolder[]): string {
  const sessions = holders.filter(({ kind }) => kind === 'session').length;
  const files = holders.length - sessions;
  return listOf([...(sessions ? [count(sessions, 'session')] : []), ...(files ? [count(files, 'other file')] : [])]);
}

function Places({ texts }: { texts: string[] }) {
  const search = useAnswer((work) => library().scrub({ text: texts, dryRun: true }, work), texts);
  const { value: preview, refused } = search;
  const { attempt, isBusy, refusal, progress, stop } = useAttempt();
  const [runs, setRuns] = useState<LibraryScrubbed[]>([]);
  useEffect(() => stop, [stop]);

  const scrub = (purge: boolean) =>
    attempt(async (work) => {
      const outcome = await library().scrub({ text: texts, purge }, work);
      return isRefusal(outcome) ? outcome : setRuns([...runs, outcome]);
    });

  if (refused) return <Alert>{refused}</Alert>;
  if (!preview || isBusy)
    return (
      <>
        <p role="status" aria-label="Scrub status">
          {isBusy ? 'Removing, and searching again…' : 'Searching…'}
        </p>
        <progress aria-label="Searched" value={isBusy ? progress : search.progress} />
      </>
    );

  const last = runs.at(-1);
  const holders = last?.left ?? [...preview.sessions, ...preview.otherFiles];
  const copies = holders.filter(isCopy);
  const live = holders.filter((holder) => !isCopy(holder));
  const changeable = live.filter(({ action, error }) => action !== 'leave' || error);
  const scrubbed = runs
    .flatMap(({ sessions, otherFiles }) => [...sessions, ...otherFiles])
    .filter((holder) => holder.action !== 'leave' && !holder.error && !isCopy(holder));
  const lostRewinds = (last ? runs : [preview]).flatMap((run) => run.lostRewinds);
  const trashed = copies.filter(({ kind }) => kind === 'trash').length;
  const mayPurge = (): boolean =>
    confirm(
      `Purge ${count(copies.length, ...COPIES)} for good? What they hold cannot be restored afterwards${trashed > 0 ? `, including ${count(trashed, 'deleted session')}` : ''}.`,
    );
  const canScrub = changeable.length > 0;
  const scrubAll: Action = { label: `Scrub ${describePlaces(changeable)}`, look: 'primary', run: () => scrub(false) };
  const purge: Action = {
    label: 'Purge these copies',
    look: canScrub ? undefined : 'primary',
    run: () => mayPurge() && scrub(true),
  };
  return (
    <>
      <Headline action={canScrub && scrubAll}>
        <p role="status" aria-label="Scrub status">
          {scrubbed.length > 0 && `Scrubbed ${describePlaces(scrubbed)}. `}
          {live.length > 0
            ? `${last ? 'Still found' : 'Found'} in ${describePlaces(live)}.`
            : `${last ? 'Now found' : 'Found'} in no session, and in no other file that was searched.`}
        </p>
      </Headline>
      {refusal}
      {preview.notes.length > 0 && (last || !canScrub) && <p className="callout warn">{preview.notes.join(' ')}</p>}
      {canScrub && (
        <p className="muted">
          Each file is backed up, and then gets a placeholder for every copy. As with any redaction, the signed thinking
          after the first copy is removed too.
        </p>
      )}
      <Entries label="Where it was found" items={live} entryOf={entryOf} />
      {lostRewinds.length > 0 && <h3>Rewinds that {last ? 'are' : 'will be'} lost</h3>}
      <SomeOf label="Lost rewinds" className="consequences" items={lostRewinds} step={5}>
        {({ text }) => <li key={text}>{text}</li>}
      </SomeOf>
      <h3>Backups and the trash</h3>
      <Headline action={copies.length > 0 && (last || !canScrub) && purge}>
        <p role="status" aria-label="Backups status">
          {copies.length > 0
            ? `Found in ${count(copies.length, ...COPIES)}. The value stays there until you purge.`
            : 'Found in no backup, and not in the trash.'}
        </p>
      </Headline>
      <Entries label="Copies that hold it" items={copies} entryOf={entryOf} />
      <NotSearched files={(last ?? preview).notRead} isHomeOpen={preview.isHomeOpen} />
    </>
  );
}

export function ScrubDialog() {
  const [text, setText] = useDraft('library', 'leaked value', '');
  const [sought, setSought] = useState<string>();
  const isEmpty = text.trim() === '';
  function find(event: SyntheticEvent): void {
    event.preventDefault();
    setSought(text);
  }
  return (
    <Dialog title="Scrub a leaked value">
      <p className="muted">
        This takes a value out of every session, out of Claude Code’s other files and out of the archive. Leave the box
        empty to look for every secret that a scan is sure of. Nothing changes until you have seen what was found.
      </p>
      <form className="leaked-value beside" onSubmit={find}>
        <TextArea
          title="The leaked value"
          className="mono"
          rows={1}
          data-autofocus
          value={text}
          onChange={setText}
          onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && find(event)}
        />
        <button>{isEmpty ? 'Find every secret' : 'Find it'}</button>
      </form>
      {sought === text && <Places key={sought} texts={isEmpty ? [] : [text]} />}
    </Dialog>
  );
}
