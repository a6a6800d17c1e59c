import { useState } from 'react';
import { canStore, forgetEverything } from '../../browser/storage';
import type { SessionState } from '../../workspace/session/session';
import { ReplaceDialog } from '../changes/ChangesTab';
import { offered, opens } from '../common/actions';
import { CANCEL, Dialog } from '../common/Dialog';
import { librarySearch, onKeys, sessionSearch } from '../common/use-list-keys';
import { CompareDialog } from '../compare/CompareDialog';
import { redactSelection } from '../conversation/ConversationBar';
import { pressInRow, stepRow } from '../conversation/row-keys';
import { DownloadDialog } from '../download/DownloadDialog';
import { libraryActions } from '../library/library-menu';
import { showRename } from '../library/RenameDialog';
import { SaveDialog } from '../save/SaveDialog';
import { showShare } from '../share/ShareDialog';
import { chooseFolder, chooseSession } from '../start/OpenInputs';
import { adopt, closeDialog, dismiss, engine, notify, showDialog, showTab, useApp, type Action } from '../state/app';
import { redo, undo } from '../state/change';
import { canSaveBeside, useLibrary } from '../state/library';
import { closeSession } from '../state/open';
import { closeLibrary } from '../state/open-library';
import { forgetLibrary } from '../state/remember';
import { CONTINUE } from '../steer/new-sessions';
import { showBrief } from '../steer/text-dialogs';
import { togglePane } from './panes';
import { TAB_NAMES } from './Tools';

interface Shortcut extends Action {
  /** `Mod` is Cmd on a Mac and Ctrl elsewhere. */
  keys?: string;
  isInMenu?: boolean;
}

const Keys = ({ keys }: { keys: string }) => (
  <kbd>
    {keys
      .replace('Mod', /Mac/.test(navigator.userAgent) ? 'Cmd' : 'Ctrl')
      .replace(/\+[a-z]$/, (key) => key.toUpperCase())}
  </kbd>
);

const scrollIntoView = (option: Element | null): void => {
  option?.scrollIntoView({ block: 'nearest' });
};

function Palette({ actions }: { actions: Shortcut[] }) {
  const [query, setQuery] = useState('');
  const [position, setPosition] = useState(0);
  const words = query.toLowerCase().split(/\s+/);
  const matching = actions.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));

  function choose(action: Action | undefined): void {
    if (!action) return;
    closeDialog();
    // After the dialog has given the focus back, since some actions work on the focused row.
    setTimeout(action.run, 20);
  }

  const step = (by: number) => () => setPosition((position + by + matching.length) % matching.length);

  return (
    <Dialog title="Command palette">
      <input
        data-autofocus
        role="combobox"
        aria-label="Command"
        aria-expanded
        aria-controls="palette"
        aria-activedescendant={matching[position] && `palette-${position}`}
        placeholder="Type a command"
        value={query}
        onKeyDown={onKeys({ ArrowDown: step(1), ArrowUp: step(-1), Enter: () => choose(matching[position]) })}
        onChange={({ target }) => (setQuery(target.value), setPosition(0))}
      />
      <div id="palette" role="listbox" aria-label="Commands">
        {matching.map((action, index) => (
          <div
            key={action.label}
            id={`palette-${index}`}
            role="option"
            aria-selected={index === position}
            ref={index === position ? scrollIntoView : undefined}
            onClick={() => choose(action)}
          >
            {action.label}
            {action.keys && <Keys keys={action.keys} />}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function Shortcuts() {
  const listed = [
    ...availableActions().filter(({ keys }) => keys),
    { label: 'Apply an edit or a preview', keys: 'Mod+Enter' },
  ];
  return (
    <Dialog title="Keyboard shortcuts">
      <dl className="shortcuts">
        {listed.map(({ label, keys }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <Keys keys={keys!} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

async function forget(): Promise<void> {
  // An open library would write its titles again.
  closeLibrary();
  await forgetLibrary();
  await forgetEverything();
  closeDialog();
  dismiss('discarded');
  if (useApp.getState().session?.waiting) adopt(await engine().forgetWaitingWork());
  notify('Suture has forgotten everything that it kept in this browser.');
}

function ForgetDialog() {
  return (
    <Dialog title="Forget everything" buttons={[CANCEL]} main={{ label: 'Forget everything', run: forget }}>
      <p>
        This removes all that Suture keeps in this browser: unsaved changes, remembered folders, session titles and
        settings. Your files and backups are not touched.
      </p>
      {!canStore && (
        <p className="muted">
          This page was opened from a file or over plain HTTP, so Suture keeps nothing in this browser.
        </p>
      )}
    </Dialog>
  );
}

export const showDownload = (): void => showDialog(<DownloadDialog onShare={() => showShare()} />);

const inMenu = (item: Action, keys?: string): Shortcut => ({ ...item, keys, isInMenu: true });

/** Each of these presses the control with its key in the row that has the focus. */
const ROW_KEYS = {
  o: 'Fold or unfold the row',
  c: 'Copy the row',
  e: 'Edit the row',
  d: 'Delete the row',
  x: 'Select the row',
};

const sessionActions = ({ about }: SessionState): Shortcut[] =>
  offered<Shortcut>(
    inMenu(opens('Replace text everywhere', <ReplaceDialog />), 'r'),
    inMenu({ label: 'Rename this session', run: showRename }),
    inMenu(opens('Compare this session', <CompareDialog />, 'Put it beside a branch, a backup or another file.')),
    inMenu({ label: 'Hand-off brief', hint: 'Sum up this session as the first prompt of a new one.', run: showBrief }),
    about.abilities.canConvert && inMenu(CONTINUE),
    inMenu({ label: 'Close this session', run: closeSession }),
    { label: 'Search this session', keys: '/', run: sessionSearch.focus },
    { label: 'Next match', keys: 'n', run: () => sessionSearch.ask('next') },
    { label: 'Previous match', keys: 'N', run: () => sessionSearch.ask('previous') },
    { label: 'Redact the selected text', keys: 'R', run: redactSelection },
    { label: 'Undo', keys: 'Mod+z', run: undo },
    { label: 'Redo', keys: 'Mod+Shift+z', run: redo },
    { label: 'Download', keys: 'Mod+s', run: showDownload },
    canSaveBeside() && { ...opens('Save in place', <SaveDialog />), keys: 'Mod+Shift+s' },
    { label: 'Share', run: () => showShare() },
    TAB_NAMES.map((name, index) => ({ label: `Show ${name}`, keys: String(index), run: () => showTab(name) })),
    { label: 'Show or hide the left pane', keys: '[', run: () => togglePane('left') },
    { label: 'Show or hide the tools', keys: ']', run: () => togglePane('right') },
    { label: 'Next row', keys: 'j', run: () => stepRow(1) },
    { label: 'Previous row', keys: 'k', run: () => stepRow(-1) },
    Object.entries(ROW_KEYS).map(([keys, label]) => ({
      label,
      keys,
      run: () => pressInRow(`[data-shortcut=${keys}]`),
    })),
    { label: 'More for the row', keys: 'm', run: () => pressInRow('[aria-label=More]') },
  );

function focusLibrarySearch(): void {
  useApp.setState({ query: '', pane: 'left' });
  useLibrary.setState({ pane: 'Library' });
  setTimeout(librarySearch.focus);
}

/** Everything that can be done now. The menu, the palette, the keys and their list all come from here. */
export function availableActions(): Shortcut[] {
  const { session } = useApp.getState();
  return offered<Shortcut>(
    session?.problems !== undefined && sessionActions(session),
    inMenu({ label: 'Choose a session', run: chooseSession }, 'Mod+o'),
    inMenu({ label: 'Choose a folder', run: chooseFolder }),
    useLibrary.getState().opened && [
      { label: 'Search all sessions', keys: 'f', run: focusLibrarySearch },
      ...libraryActions(),
    ],
    inMenu({ label: 'Command palette', run: () => showDialog(<Palette actions={availableActions()} />) }, 'Mod+k'),
    inMenu(opens('Keyboard shortcuts', <Shortcuts />), '?'),
    inMenu(opens('Forget everything', <ForgetDialog />, 'Remove what Suture keeps in this browser.')),
  );
}

export function runShortcut(event: KeyboardEvent): void {
  const { key, metaKey, ctrlKey, shiftKey, altKey, target } = event;
  if (altKey || !key || document.querySelector('dialog[open], :popover-open')) return;
  const keys = metaKey || ctrlKey ? `Mod+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}` : key;
  // A text box keeps its letters, and its own undo.
  if (
    (target as Element).matches('textarea, select, input:not([type=checkbox])') &&
    (!keys.startsWith('Mod+') || keys.endsWith('z'))
  )
    return;
  const action = availableActions().find((candidate) => candidate.keys === keys);
  if (!action) return;
  event.preventDefault();
  action.run();
}
