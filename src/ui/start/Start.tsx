import { useState } from 'react';
import { cachedTitles } from '../../browser/storage';
import { Link } from '../common/actions';
import { Tabs } from '../common/Tabs';
import { useAnswer } from '../common/use-worker';
import { openSession } from '../state/open';
import { reopen, useRemembered } from '../state/remember';
import { StoredWork } from '../unsaved/StoredWork';
import { chooseFolder, chooseSession } from './OpenInputs';
import { sampleSession } from './sample';
import './start.css';

/** The remembered folder, and the sessions that were last opened from it. */
function Recent() {
  const folder = useRemembered((state) => state.folder);
  const { value: cached } = useAnswer(cachedTitles, folder?.handle.name);
  if (!folder) return null;
  return (
    <section className="stack" aria-label="Recent">
      <h2>Recent</h2>
      <button onClick={() => reopen(folder)}>Reopen {folder.handle.name}</button>
      {folder.recent.map((path) => (
        <Link key={path} className="clamp" onClick={() => reopen(folder, path)}>
          {cached?.get(path) || path.split('/').at(-1)}
        </Link>
      ))}
    </section>
  );
}

const PLACES = {
  macOS: { path: '~/.claude/projects', keys: 'Cmd+Shift+G' },
  Windows: { path: '%USERPROFILE%\\.claude\\projects', keys: 'Alt+D' },
  Linux: { path: '~/.claude/projects', keys: 'Ctrl+L' },
};
type System = keyof typeof PLACES;
const ownSystem: System = /Mac/.test(navigator.userAgent)
  ? 'macOS'
  : /Windows/.test(navigator.userAgent)
    ? 'Windows'
    : 'Linux';

export function Start() {
  const [system, setSystem] = useState(ownSystem);
  const { path, keys } = PLACES[system];
  return (
    <main className="start stack grows scrolls">
      <h1>Mend a Claude Code session</h1>
      <p className="lede muted">
        Fix a wrong turn, redact secrets, or rescue a session that will not resume. Nothing leaves this browser.
      </p>
      <div className="drop-area column">
        <strong>Drop a session’s .jsonl file here</strong>
        <span className="muted">or a whole folder, to search your history</span>
        <div className="line">
          <button className="primary" onClick={chooseSession}>
            Choose a session
          </button>
          <button onClick={chooseFolder}>Choose a folder</button>
          <button onClick={() => openSession({ file: sampleSession(), sides: [], others: [] })}>Try a sample</button>
        </div>
      </div>
      <StoredWork />
      <Recent />
      <section className="stack" aria-label="Where sessions live">
        <h2>Where sessions live</h2>
        <Tabs label="System" names={Object.keys(PLACES) as System[]} current={system} onChange={setSystem} />
        <p>
          In <code>{path}</code>, with a folder for each project. That folder is hidden: in the picker, press{' '}
          <kbd>{keys}</kbd> and type the path.
        </p>
      </section>
    </main>
  );
}
