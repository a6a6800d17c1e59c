import { useState } from 'react';
import type { PathVisit } from '../../core/reports/recovery/touches';
import { count } from '../../core/text/words';
import { Link } from '../common/actions';
import { SearchBox } from '../common/fields';
import { PagedList } from '../common/PagedList';
import { formatTime, TurnLink } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { closeDialog, showDialog, showTab } from '../state/app';
import { library } from '../state/library';
import { openFromLibrary } from '../state/open-library';
import { FileDialog } from './FilesTab';

async function showVersions({ owner, place, path }: PathVisit): Promise<void> {
  closeDialog();
  if (!(await openFromLibrary(owner!.path, place))) return;
  showTab('Files');
  showDialog(<FileDialog path={path} />);
}

const doingsOf = ({ changes, reads, attempts }: PathVisit): string =>
  [changes && count(changes, 'change'), reads && count(reads, 'read'), attempts && `${attempts} not applied`]
    .filter(Boolean)
    .join(', ');

/** Every session that touched a path. */
export function PathVisits() {
  const [text, setText] = useState('');
  const { value } = useAnswer(async () => ({ ...(await library().pathCount(text)), text }), text);
  return (
    <>
      <div className="padded stack">
        <SearchBox label="Path" placeholder="A path, or any part of one" autoFocus value={text} onChange={setText} />
        <small aria-live="polite">
          {value && `${count(value.sessions, 'session')} touched ${value.text ? 'such a path' : 'a file'}`}
        </small>
      </div>
      {value && (
        <PagedList
          key={value.text}
          label="Sessions by path"
          count={value.rows}
          version={0}
          itemSize={80}
          load={(from, to) => library().pathVisits(value.text, from, to)}
        >
          {(visit) => (
            <div className="found stack">
              <code>{visit.path}</code>
              <span className="clamp">{visit.owner!.title}</span>
              <div className="line">
                <span className={`badge ${visit.changes > 0 ? 'good' : ''}`}>{doingsOf(visit)}</span>
                <small>{formatTime(visit.time)}</small>
                <TurnLink origin={visit} />
                {visit.changes > 0 && <Link onClick={() => showVersions(visit)}>Show versions</Link>}
              </div>
            </div>
          )}
        </PagedList>
      )}
    </>
  );
}
