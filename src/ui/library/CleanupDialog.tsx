import { useState } from 'react';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { ARCHIVE_FOLDER } from '../../core/library/listed-paths';
import type { Cleanup } from '../../core/library/whereabouts';
import { count } from '../../core/text/words';
import type { ArchivedSession } from '../../workspace/archive/copy-in';
import type { Work } from '../../workspace/jobs/jobs';
import { Snippet } from '../common/Copy';
import { Dialog } from '../common/Dialog';
import { Entries, type Entry } from '../common/lists';
import { useAttempt } from '../common/use-worker';
import { showDialog } from '../state/app';
import { daysLeftOf, library, refreshCopies, titleOf, useLibrary } from '../state/library';
import { isListable } from './arrange';
import { downloadZip } from './Selection';

/** The sessions that Claude Code will delete within a week and that the archive lacks, soonest first. */
function useExpiring() {
  const sessions = useLibrary((state) => state.sessions);
  const expiring = useLibrary((state) => state.expiring);
  return [...expiring]
    .flatMap(([path, { days: left }]) => {
      const summary = sessions.get(path);
      return summary && isListable(summary) && daysLeftOf(summary, expiring) !== undefined ? { summary, left } : [];
    })
    .reverse();
}

function outcomeOf(sessions: readonly ArchivedSession[]): string {
  const failed = sessions.filter(({ failure }) => failure);
  const copied = sessions.filter((session) => session.copied > 0 && !session.failure).length;
  const faults = failed.slice(0, 3).map(({ path, failure }) => `${path}: ${failure!.text}`);
  return [
    `Archived ${count(copied, 'new or changed session')} in ~/.claude/${ARCHIVE_FOLDER}.`,
    ...(failed.length > 0 ? [`${count(failed.length, 'session was', 'sessions were')} not archived in full.`] : []),
    ...faults,
  ].join(' ');
}

const SOURCES: Record<Cleanup['from'], string> = {
  settings: 'That is your cleanupPeriodDays.',
  default: 'That is the default, since your settings.json does not set cleanupPeriodDays.',
  'damaged settings':
    'That is the default. Cleanup is paused for now, because your settings.json cannot be read, and goes on once you repair that file.',
  'unseen settings': 'That is the default. Open ~/.claude itself for Suture to read your settings.json.',
};

const ZeroDays = () => (
  <div className="callout bad stack">
    <strong>Your cleanupPeriodDays is 0, which does not turn cleanup off.</strong>
    <p>Claude Code 2.1.31 deletes every session when it starts, and writes no new transcript.</p>
    <p>
      Claude Code 2.1.358 rejects the value. It keeps and writes transcripts, but ignores that whole settings file, with
      its hooks and permission rules.
    </p>
  </div>
);

function Rule({ days, from }: Cleanup) {
  if (days === 0) return <ZeroDays />;
  return (
    <p>
      About ten minutes after it starts, Claude Code deletes the sessions that have not been used for{' '}
      {count(days, 'day')}, with their side files and checkpoints. {SOURCES[from]} Since version 2.1.248 it keeps the
      desktop app’s sessions at any age.
    </p>
  );
}

export function CleanupDialog() {
  const cleanup = useLibrary((state) => state.cleanup);
  const { days } = cleanup;
  const canArchive = useLibrary(({ opened }) => opened?.root !== undefined && opened.handle !== opened.root);
  const expiring = useExpiring();
  const { attempt, isBusy, refusal, progress } = useAttempt();
  const [said, setSaid] = useState('');

  async function archive(work: Work): Promise<Refusal | void> {
    const result = await library().archive(work);
    await refreshCopies();
    setSaid(isRefusal(result) ? '' : outcomeOf(result));
    if (isRefusal(result)) return result;
  }

  const paths = expiring.map(({ summary }) => summary.path);
  const zip = paths.length > 0 ? { label: 'Back up as zip', run: () => downloadZip(paths) } : undefined;
  const main = canArchive ? { label: 'Archive all sessions', isDisabled: isBusy, run: () => attempt(archive) } : zip;
  const due = days === 0 ? 'If an older client starts' : 'At the next start';
  const entryOf = ({ summary, left }: (typeof expiring)[number]): Entry => ({
    title: titleOf(summary),
    badge: [left > 0 ? `${count(left, 'day')} left` : due, 'warn'],
  });
  return (
    <Dialog title="Automatic cleanup" buttons={[canArchive && zip]} main={main}>
      <Rule {...cleanup} />
      <div>
        Suture’s archive is a plain folder that cleanup does not touch. An archived session is still listed, searched
        and costed, and can be restored.{' '}
        {canArchive ? 'To archive from a terminal:' : 'To archive, choose the folder ~/.claude itself, or run:'}
        <Snippet text="session-suture archive" />
      </div>
      <div>
        Or have Claude Code keep sessions for ten years. Put this in the <code>settings.json</code> of{' '}
        <code>~/.claude</code>, or of <code>CLAUDE_CONFIG_DIR</code> if you set that:
        <Snippet text={'"cleanupPeriodDays": 3650'} />
      </div>
      {refusal}
      <p role="status">{isBusy ? `Archiving… ${Math.floor(progress * 100)}%` : said}</p>
      <h3>
        {expiring.length > 0 ? count(expiring.length, 'session') : 'No session'}{' '}
        {days === 0 ? 'at risk' : 'will be lost within a week'}
      </h3>
      <Entries label="Soon to be deleted" items={expiring} step={30} entryOf={entryOf} />
    </Dialog>
  );
}

export function CleanupWarning() {
  const { length } = useExpiring();
  const isZero = useLibrary(({ cleanup }) => cleanup.days === 0);
  if (length === 0 && !isZero) return null;
  return (
    <button className="cleanup-warning warn" onClick={() => showDialog(<CleanupDialog />)}>
      {isZero
        ? 'cleanupPeriodDays is 0: your sessions are at risk'
        : `Claude Code will soon delete ${count(length, 'session')}`}
      <span className="push" aria-hidden>
        ›
      </span>
    </button>
  );
}
