import { useState } from 'react';
import { nameOf } from '../../core/common/paths';
import { count } from '../../core/text/words';
import { Link } from '../common/actions';
import { ChangedLine } from '../common/Diff';
import { Input, TextArea } from '../common/fields';
import { PagedList } from '../common/PagedList';
import { PreviewDialog } from '../preview/PreviewDialog';
import { engine, showDialog, useSession } from '../state/app';
import { goTo } from '../state/change';
import { useDraft } from '../state/unsaved-work';

const TYPING_PAUSE = 300;
const BLANK = { find: '', replacement: '[REDACTED]' };

export function ReplaceDialog() {
  const [draft, setDraft] = useDraft('session', 'replace', BLANK);
  const [find, setFind] = useState(() => getSelection()?.toString() || draft.find);
  const { replacement } = draft;
  function changeFind(text: string): void {
    setFind(text);
    setDraft({ find: text, replacement });
  }
  // It names no row, so it holds for whatever the session has become since the dialog opened.
  const { revision } = useSession();
  return (
    <PreviewDialog
      title="Replace text everywhere"
      command={find ? { kind: 'replace', find, replacement } : undefined}
      madeAt={revision}
      delay={TYPING_PAUSE}
      onApplied={() => setDraft(BLANK)}
    >
      <p className="muted">
        This replaces every copy of the text, also in the fields that the page does not show. Upper and lower case must
        match.
      </p>
      <TextArea title="Find" data-autofocus className="mono" value={find} onChange={changeFind} />
      <Input
        title="Replace with"
        className="mono"
        value={replacement}
        onChange={(text) => setDraft({ find, replacement: text })}
      />
    </PreviewDialog>
  );
}

export function ChangesTab() {
  const { changedLines, revision } = useSession();
  return (
    <>
      <div className="padded stack">
        <p>
          {changedLines > 0
            ? `${count(changedLines, 'line differs', 'lines differ')} from the file as you opened it.`
            : 'Nothing is changed. A download would be the same file, byte for byte.'}
        </p>
        <button onClick={() => showDialog(<ReplaceDialog />)}>Replace text everywhere</button>
      </div>
      <PagedList
        label="Changed lines"
        count={changedLines}
        version={revision}
        itemSize={110}
        load={(from, to) => engine().changes(from, to)}
      >
        {(change) => (
          <div className="padded-sides" key={`${change.file}:${change.line}`}>
            <ChangedLine change={change}>
              {change.file ? (
                <small className="clamp" title={change.file}>
                  {nameOf(change.file)}
                </small>
              ) : (
                <Link onClick={() => goTo({ line: change.line })}>Show</Link>
              )}
            </ChangedLine>
          </div>
        )}
      </PagedList>
    </>
  );
}
