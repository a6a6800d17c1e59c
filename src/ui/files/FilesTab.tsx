import { useState } from 'react';
import { nameOf, sessionIdOf } from '../../core/common/paths';
import { asOf } from '../../core/reports/recovery/content';
import type { FileHistory } from '../../core/reports/recovery/history';
import type { Label } from '../../core/reports/recovery/versions';
import { count } from '../../core/text/words';
import { Buttons } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { UnifiedDiff } from '../common/Diff';
import { Choice, SearchBox, toggled } from '../common/fields';
import { Icon } from '../common/Icon';
import { SomeOf } from '../common/lists';
import { PagedList } from '../common/PagedList';
import { formatTime, TurnLink } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { downloadAndWarn } from '../download/unredacted';
import { Clipped, More } from '../markdown/Code';
import { engine, showDialog, useSession, type Action } from '../state/app';
import './files.css';

const TONES: Record<Label, string> = { exact: 'good', uncertain: 'warn', partial: 'bad' };

function Badges({ label, asOf, isUnconfirmed }: { label: Label; asOf?: string; isUnconfirmed: boolean }) {
  return (
    <>
      {isUnconfirmed && <span className="badge warn">unconfirmed</span>}
      <span className={`badge ${asOf ? '' : TONES[label]}`}>{asOf ?? label}</span>
    </>
  );
}

function VersionPane({ history: { path, versions, laterChange }, index }: { history: FileHistory; index: number }) {
  const [view, setView] = useState<'diff' | 'text'>('diff');
  const { value, isCurrent } = useAnswer(() => engine().fileVersion(path, index), [path, index, useSession().revision]);
  const version = versions[index]!;
  async function save(as: 'file' | 'patch'): Promise<void> {
    const file = await engine().exportVersion(path, index, as);
    if (file) await downloadAndWarn(file.content, file.name);
  }
  const downloads: Action[] = [
    { label: 'Download patch', isDisabled: !value?.hasPatch, run: () => save('patch') },
    { label: 'Download version', look: 'primary', run: () => save('file') },
  ];
  return (
    <section className="stack" aria-label={`Version ${index + 1}`} tabIndex={0}>
      <p className={`callout ${TONES[version.label]}`}>
        <strong>
          Version {index + 1} is {version.label}
          {version.isUnconfirmed && ' and unconfirmed'}.
        </strong>{' '}
        {version.reason.text} <TurnLink origin={version} />
      </p>
      {laterChange && index === versions.length - 1 && (
        <p className="callout warn">
          <strong>This is the file {asOf(laterChange.knownInTurn)}.</strong> {laterChange.cause}{' '}
          <TurnLink origin={laterChange} />
        </p>
      )}
      <div className="line">
        {value?.diff && (
          <Choice label="Show" options={{ diff: 'Diff', text: 'Text' }} chosen={view} onChange={setView} />
        )}
        <span className="push" />
        <Buttons actions={downloads} />
      </div>
      {value?.isZipped && <small>It comes in a zip, because the browser would drop the dot from its name.</small>}
      {!value || !isCurrent ? (
        <small>Rebuilding…</small>
      ) : view === 'text' || !value.diff ? (
        <Clipped clip={value.text} language={path.split('.').at(-1)!.toLowerCase()} />
      ) : (
        <>
          {value.diff.text ? <UnifiedDiff diff={value.diff.text} /> : <small>The text is the same as before.</small>}
          <More clip={value.diff} />
        </>
      )}
    </section>
  );
}

export function FileDialog({ path }: { path: string }) {
  const { value: history } = useAnswer(() => engine().fileHistory(path), [path, useSession().revision]);
  const [chosen, setChosen] = useState(Infinity);
  const versions = history?.versions.map((version, index) => ({ ...version, index })) ?? [];
  const current = Math.min(chosen, versions.length - 1);
  return (
    <Dialog title={nameOf(path)} isWide>
      <code className="muted">{path}</code>
      {history && (
        <div className="file-history">
          <div className="stack">
            <SomeOf label="Versions" className="versions" items={versions.toReversed()} step={100}>
              {({ index, ...version }) => (
                <li key={index}>
                  <button className="list-item" aria-current={index === current} onClick={() => setChosen(index)}>
                    <span className="line">
                      <span className="grows">
                        {index + 1}. {version.source}
                      </span>
                      <Badges {...version} />
                    </span>
                    <small>{formatTime(version.time)}</small>
                  </button>
                </li>
              )}
            </SomeOf>
            {history.skipped.length > 0 && <h3>{count(history.skipped.length, 'call')} not applied</h3>}
            <SomeOf label="Not applied" className="versions" items={history.skipped} step={20}>
              {(call) => (
                <li key={JSON.stringify(call.place)}>
                  {call.source} {call.fate}. <TurnLink origin={call} />
                </li>
              )}
            </SomeOf>
          </div>
          <VersionPane history={history} index={current} />
        </div>
      )}
    </Dialog>
  );
}

const indented = (depth: number) => ({ paddingLeft: 8 + Math.min(depth, 10) * 14 });

export function FilesTab() {
  const { revision, name, isRedacted } = useSession();
  const [text, setText] = useState('');
  const [closed, setClosed] = useState<string[]>([]);
  const { value } = useAnswer(async () => {
    const question = { text, closed };
    const counts = await engine().fileCount(question);
    return counts && { ...counts, question };
  }, [text, closed, revision]);
  if (!value) return <p className="empty">Rebuilding the files…</p>;

  const skipped =
    value.skipped > 0 &&
    ` ${count(value.skipped, 'call that failed or was rejected is', 'calls that failed or were rejected are')} not applied.`;
  if (value.files === 0) return <p className="empty">This session wrote and edited no files.{skipped}</p>;
  const save = (content: Blob | undefined, ending: string) =>
    content && downloadAndWarn(content, sessionIdOf(name) + ending);

  return (
    <>
      <div className="padded stack">
        <p>
          {count(value.files, 'file')} written or edited.{skipped}
        </p>
        {isRedacted && (
          <p className="callout warn">
            Text that you redacted or replaced is changed in these files too, unless a checkpoint holds the real file.
          </p>
        )}
        <div className="line">
          <button className="primary" onClick={async () => save(await engine().exportFiles(), '-files.zip')}>
            Download all
          </button>
          <button onClick={async () => save(await engine().exportPatch(), '.patch')}>Download as one patch</button>
        </div>
        <SearchBox label="Filter files" placeholder="Filter by path" value={text} onChange={setText} />
        {value.rows === 0 && <small>No path matches.</small>}
      </div>
      <PagedList
        label="File tree"
        count={value.rows}
        version={value}
        itemSize={28}
        load={(from, to) => engine().fileRows(value.question, from, to)}
      >
        {(row) =>
          'folder' in row ? (
            <button
              className="list-item flat"
              style={indented(row.depth)}
              title={row.name}
              aria-expanded={text.trim() !== '' || !closed.includes(row.folder)}
              onClick={() => setClosed(toggled(closed, row.folder))}
            >
              <Icon name="fold" />
              <span className="clamp muted">{row.name}</span>
            </button>
          ) : (
            <button
              className="list-item flat"
              style={indented(row.depth + 0.4)}
              title={`${row.file.path}\n${row.file.reason.text}`}
              onClick={() => showDialog(<FileDialog path={row.file.path} />)}
            >
              <span className="clamp grows">{row.name}</span>
              <small>{count(row.file.versions, 'version')}</small>
              <Badges {...row.file} />
            </button>
          )
        }
      </PagedList>
    </>
  );
}
