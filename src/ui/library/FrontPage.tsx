import { chooseFolder } from '../app/OpenInputs';
import { libraryWideActions } from './actions';
import { Recent } from './Recent';
import { useLibrary } from './store';

/** Stands beside the drawer while no session is open. */
export function FrontPage() {
  const name = useLibrary(({ opened }) => opened?.name);
  const isEmpty = useLibrary(({ isListed, sessions }) => isListed && sessions.size === 0);
  return (
    <main className="start front-page">
      <h1>{name || 'That folder'}</h1>
      <p className="lede">
        {isEmpty
          ? 'There is no session in this folder. Sessions are the .jsonl files under ~/.claude/projects.'
          : 'Choose a session from the list, or search them all.'}
      </p>
      <div className="tiles">
        {libraryWideActions().map(({ label, hint, run }) => (
          <button key={label} aria-label={label} onClick={run}>
            <strong>{label}</strong>
            {hint && <small>{hint}</small>}
          </button>
        ))}
        <button onClick={chooseFolder}>
          <strong>Choose another folder</strong>
        </button>
      </div>
      <Recent />
    </main>
  );
}
