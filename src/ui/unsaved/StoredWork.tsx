import { useState } from 'react';
import { workStore } from '../../browser/unsaved-work';
import { nameOf } from '../../core/common/paths';
import { count, formatBytes, listOf } from '../../core/text/words';
import type { ListedWork } from '../../workspace/unsaved/work-store';
import { offered } from '../common/actions';
import { dotted, Entries, type Entry } from '../common/lists';
import { formatTime } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { engine, notify, useNotices, useSession } from '../state/app';
import { titleOf, useLibrary } from '../state/library';
import { openFromLibrary } from '../state/open-library';
import { storedWork } from '../state/unsaved-work';

/** "1 changed line and text that was not applied". */
export const describeWork = ({ changedLines, typedTexts }: { changedLines: number; typedTexts: number }): string =>
  listOf(
    offered(changedLines > 0 && count(changedLines, 'changed line'), typedTexts > 0 && 'text that was not applied'),
  );

export const tellDiscarded = (bringBack: () => unknown): void =>
  notify('The unsaved work was discarded.', {
    topic: 'discarded',
    actions: [{ label: 'Bring it back', run: bringBack }],
  });

/** For a dialog that writes the session out. A hand-off brief is never meant to be part of that. */
export function UnappliedText() {
  const { value: texts = [] } = useAnswer(() => engine().typedTexts(), useSession().typedTexts);
  if (texts.every(({ box }) => box?.kind === 'brief')) return null;
  return (
    <p className="callout warn">
      You typed text that is not applied, so that text will be left out. To include it, close this dialog and apply the
      text first.
    </p>
  );
}

/** The unsaved work that waits for its session to be opened. */
export function StoredWork() {
  const [changes, setChanges] = useState(0);
  const { value: works = [] } = useAnswer(storedWork, [changes, useNotices(({ notices }) => notices.length)]);
  const sessions = useLibrary((state) => state.sessions);
  if (works.length === 0) return null;

  const refresh = (): void => setChanges((before) => before + 1);
  // Its session may have been moved to another project since.
  const sessionOf = ({ path, name }: ListedWork) =>
    sessions.get(path ?? '') ?? [...sessions.values()].find((one) => path && nameOf(one.path) === name);

  async function discard({ id }: ListedWork): Promise<void> {
    const records = await workStore.takeOut(id);
    refresh();
    tellDiscarded(() => workStore.putBack(records).then(refresh));
  }

  function entryOf(work: ListedWork): Entry {
    const summary = sessionOf(work);
    return {
      title: summary ? titleOf(summary) : (work.name ?? `A file of ${formatBytes(work.fileSize)}`),
      place: dotted(describeWork(work), formatTime(work.savedAt), work.path && (summary?.path ?? work.path)),
      actions: [
        summary && { label: 'Open', run: () => openFromLibrary(summary.path) },
        { label: 'Discard', run: () => discard(work), look: 'quiet' },
      ],
    };
  }

  return (
    <section className="box padded stack" aria-label="Unsaved changes">
      <h2>Unsaved changes are waiting</h2>
      <p className="muted">
        Open the session to get your changes back. Suture can read the changes only together with their file.
      </p>
      <Entries label="Files with unsaved changes" items={works} step={5} entryOf={entryOf} />
    </section>
  );
}
