import type { KeyboardEvent } from 'react';
import { describeTally, type Context } from '../../core/conversation/about';
import { count, formatNumber, shortNumber } from '../../core/text/words';
import type { SessionState } from '../../workspace/session/session';
import { Buttons, Menu, opens, type Offer } from '../common/actions';
import { SearchBox } from '../common/fields';
import { Icon } from '../common/Icon';
import { dotted, spaced } from '../common/lists';
import { sessionSearch } from '../common/use-list-keys';
import { SaveDialog } from '../save/SaveDialog';
import { showShare } from '../share/ShareDialog';
import { OpenInputs } from '../start/OpenInputs';
import { showTab, useApp, useSession } from '../state/app';
import { redo, undo } from '../state/change';
import { isWritable, useHasLibrary, useOpenPath } from '../state/library';
import { togglePane, useIsOpen } from './panes';
import { availableActions, showDownload } from './shortcuts';
import { ToolTabs } from './Tools';

const NEARLY_FULL = 80;

function ContextRing({ context: { recorded, onResume, windowTokens } }: { context: Context }) {
  const tokens = onResume?.tokens ?? recorded;
  if (tokens === 0) return null;
  const percentOf = (amount: number): number => Math.min(100, Math.round((amount / windowTokens) * 100));
  const share = (amount: number): string =>
    `${formatNumber(amount)} of ${formatNumber(windowTokens)} tokens (${percentOf(amount)}%)`;
  const label = spaced(
    recorded > 0 && !onResume?.isChanged && `Context at the last reply: ${share(recorded)}.`,
    onResume && `Context on resume: about ${share(tokens)}. ${describeTally(onResume.tally)}`,
    onResume && tokens > onResume.tally.tokens && 'The rest is the system prompt and tools.',
  );
  const percent = percentOf(tokens);
  return (
    <span
      className={`ring beside  ${percent >= NEARLY_FULL ? 'full' : ''}`}
      role="img"
      aria-label={label}
      title={label}
    >
      <svg viewBox="0 0 20 20">
        <circle cx="10" cy="10" r="8" />
        <circle cx="10" cy="10" r="8" pathLength="100" strokeDasharray={`${Math.max(2, percent)} 100`} />
      </svg>
      {shortNumber(tokens)} tokens
    </span>
  );
}

function PaneToggle({ side, label }: { side: 'left' | 'right'; label: string }) {
  const isShown = useIsOpen(side);
  return (
    <button className="quiet" aria-label={label} title={label} aria-pressed={isShown} onClick={() => togglePane(side)}>
      <Icon name={side} />
    </button>
  );
}

function healthOf({ problems, hasConversation, about: { abilities } }: SessionState): [words: string, tone?: string] {
  if (!abilities.canCheck) return [`${abilities.agent}: not checked`];
  if (problems === undefined) return ['Checking'];
  if (problems > 0) return [count(problems, 'problem'), 'bad'];
  return hasConversation ? ['Healthy', 'good'] : ['No conversation'];
}

function Health() {
  const [words, tone = ''] = healthOf(useSession());
  return (
    <button className={`health ${tone}`} title="Show Doctor" onClick={() => showTab('Doctor')}>
      <span role="status" aria-label="Session health">
        {words}
      </span>
    </button>
  );
}

function Title() {
  const { name, about, problems } = useSession();
  const { context, permissionMode, effort } = about;
  const facts = dotted(context.model, permissionMode && `${permissionMode} mode`, effort && `${effort} effort`);
  return (
    <div className="title">
      <h1 className="clamp" title={name}>
        {about.title || name}
      </h1>
      <small className="beside clamp">
        {about.isInterrupted && problems !== undefined && <span className="badge warn">Interrupted</span>}
        <span className="clamp">{facts}</span>
        <ContextRing context={context} />
      </small>
    </div>
  );
}

function SessionButtons() {
  const { about, problems, changedLines, undoLabel, redoLabel } = useSession();
  const canSave = useOpenPath() !== undefined && isWritable() && about.abilities.canSaveInPlace;
  const isDisabled = problems === undefined;
  const actions: Offer[] = [
    { label: 'Undo', run: undo, look: 'quiet', isDisabled: !undoLabel, hint: undoLabel && `Undo ${undoLabel}` },
    { label: 'Redo', run: redo, look: 'quiet', isDisabled: !redoLabel, hint: redoLabel && `Redo ${redoLabel}` },
    canSave && { ...opens('Save in place', <SaveDialog />), isDisabled: changedLines === 0 },
    { label: 'Share', run: showShare, isDisabled },
    { label: 'Download', run: showDownload, look: 'primary', isDisabled },
  ];
  return (
    <div className="session-buttons beside">
      <Buttons actions={actions} />
    </div>
  );
}

function leaveEmptyBox({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
  if (key === 'Escape' && currentTarget.value === '') document.querySelector<HTMLElement>('main .paged')?.focus();
}

/** Each control stands above the side pane that it fills. */
function PaneControls() {
  const query = useApp((state) => state.query);
  const hasLibrary = useHasLibrary();
  return (
    <div className="beside header-row pane-controls">
      <PaneToggle side="left" label={hasLibrary ? 'Show the library' : 'Show the outline'} />
      <SearchBox
        {...sessionSearch.boxProps}
        label="Search this session"
        value={query}
        onKeyDownCapture={leaveEmptyBox}
        onChange={(text) => useApp.setState({ query: text, pane: 'left' })}
      />
      <ToolTabs />
      <PaneToggle side="right" label="Show the tools" />
    </div>
  );
}

export function Header() {
  const isOpen = useApp(({ session }) => session !== undefined);
  return (
    <header className="header">
      <div className="beside header-row">
        <span className="brand beside">
          <Icon name="stitch" />
          {!isOpen && 'Suture'}
        </span>
        {isOpen && (
          <>
            <Title />
            <Health />
            <SessionButtons />
          </>
        )}
        <Menu label="Menu" items={() => availableActions().filter(({ isInMenu }) => isInMenu)} />
      </div>
      {isOpen && <PaneControls />}
      <OpenInputs />
    </header>
  );
}
