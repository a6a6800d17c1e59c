import { useState } from 'react';
import { safeFileName } from '../../core/text/file-name';
import { installCommands } from '../../core/text/shell';
import { count, formatBytes } from '../../core/text/words';
import { download } from '../../platform/download';
import { closeDialog, engine, showTab, useApp, useSession } from '../app/store';
import { ChangedLine } from '../changes/ChangedLine';
import { ShellCommand } from '../common/Copy';
import { Dialog } from '../common/Dialog';
import { useAnswer } from '../common/use-answer';

const LISTED_CHANGES = 10;

export function DownloadDialog() {
  const { name, size, about, problems = 0, changedLines, revision } = useSession();
  const { value: changes = [] } = useAnswer(() => engine().changes(0, LISTED_CHANGES), revision);
  const [stamp] = useState(() => new Date().toISOString().replace(/\D/g, '').slice(0, 14));
  const fileName = safeFileName(name);
  const { tryCopy, putInPlace } = installCommands(about.cwd, fileName, name, stamp);

  async function downloadCopy(): Promise<void> {
    download(await engine().exportSession(), fileName);
    useApp.setState({ savedRevision: revision });
  }

  const actions = (
    <button className="primary" data-autofocus onClick={downloadCopy}>
      {problems > 0 ? 'Download anyway' : 'Download copy'}
    </button>
  );
  return (
    <Dialog title="Download this session" actions={actions}>
      {problems > 0 ? (
        <p className="callout bad">
          Doctor finds {count(problems, 'problem')}, so this copy may not resume as shown.{' '}
          <button className="link" onClick={() => (closeDialog(), showTab('Doctor'))}>
            Go to Doctor
          </button>
        </p>
      ) : (
        <p className="callout good">Doctor finds nothing that harms resume.</p>
      )}
      {changedLines > 0 ? (
        <details>
          <summary>
            {count(changedLines, 'line')} changed. Every other byte of the {formatBytes(size)} is as it was.
          </summary>
          {changes.map((change) => (
            <ChangedLine key={`${change.file}:${change.line}`} change={change} />
          ))}
          {changedLines > changes.length && <p className="muted">The Changes tab lists them all.</p>}
        </details>
      ) : (
        <p>Nothing is changed: the copy is the same file, byte for byte.</p>
      )}
      <div>
        <h3>Try the copy</h3>
        <ShellCommand command={tryCopy} />
      </div>
      <div>
        <h3>Put it in place</h3>
        <ShellCommand command={putInPlace} />
        <small>
          Quit Claude Code first. This keeps the original as a .bak file. If your browser saved the copy elsewhere or
          renamed it, change the path.
        </small>
      </div>
    </Dialog>
  );
}
