import { useEffect, useState } from 'react';
import type { Filter, Folding, Only, View } from '../../core/conversation/conversation';
import type { Target } from '../../core/conversation/places';
import { count, formatNumber, oneLine } from '../../core/text/words';
import { Menu, opens } from '../common/actions';
import { Input, Select, Suggestions } from '../common/fields';
import { useAnswer } from '../common/use-worker';
import { propose } from '../preview/PreviewDialog';
import { showShare } from '../share/ShareDialog';
import { adopt, engine, notify, useApp, useSession, type Action } from '../state/app';
import { clearSelection, goTo, useConversation } from '../state/change';
import { ExcerptDialog } from '../steer/new-sessions';
import { SummaryDialog } from '../steer/text-dialogs';
import { topIndex, useMoves } from './row-keys';

/** What can be done with the turns that the selected rows are in. */
const selectionMenu = (selection: Target[]): Action[] => [
  opens(
    'Replace turns with a summary',
    <SummaryDialog selection={selection} />,
    'The model gets your summary instead of these turns and any between them.',
  ),
  opens('New session from selection', <ExcerptDialog selection={selection} />, 'It has only the selected turns.'),
];

/** The text that is selected inside one row of the conversation. */
function selectedText(): string {
  const selection = getSelection();
  const rowOf = (node: Node | null | undefined) => node?.parentElement?.closest('article');
  const row = rowOf(selection?.anchorNode);
  return row && row === rowOf(selection?.focusNode) ? String(selection).trim().toWellFormed() : '';
}

export async function redactSelection(): Promise<void> {
  const text = selectedText();
  if (!text) return notify('Select some text in the conversation first.');
  propose('Redact every copy of the selected text', { kind: 'redact', secrets: await engine().ownValues([text]) });
}

function RedactSelection() {
  // Reading the selection forces a layout, so it is not read at every render.
  const [hasText, setHasText] = useState(false);
  useEffect(() => {
    const check = (): void => setHasText(selectedText() !== '');
    document.addEventListener('selectionchange', check);
    return () => document.removeEventListener('selectionchange', check);
  }, []);
  if (!hasText) return null;
  return (
    <button className="push" onMouseDown={(event) => event.preventDefault()} onClick={redactSelection}>
      Redact selection
    </button>
  );
}

/** Says what else meets the filters, so that an empty list is never taken for "there is none". */
function CallsElsewhere() {
  const { elsewhere = [], shownFile } = useSession();
  const total = elsewhere.reduce((sum, { calls }) => sum + calls, 0);
  if (total === 0) return null;
  const outside = shownFile ? 'The session itself' : 'Other branches';
  const places = [
    elsewhere.some(({ agent }) => agent !== undefined) && (shownFile ? 'in other subagents' : 'in subagents'),
    elsewhere.some(({ agent }) => agent === undefined) && (shownFile ? 'in the session itself' : 'on other branches'),
  ];
  const items = elsewhere.map(({ agent, calls, place }) => ({
    label: `${oneLine(agent ?? outside, 60)} (${formatNumber(calls)})`,
    run: () => goTo(place),
  }));
  return (
    <div className="bar line" role="status" aria-label="Other matching calls">
      <span>
        Not listed here: {count(total, 'matching call')} {places.filter(Boolean).join(' and ')}.
      </span>
      <Menu items={() => items}>Show</Menu>
    </div>
  );
}

const FILTERS: Record<Filter, string> = {
  prompts: 'Prompts',
  answers: 'Answers',
  thinking: 'Thinking',
  tools: 'Tools',
  bookkeeping: 'Bookkeeping',
};

function SelectionBar() {
  const selection = useConversation((state) => state.selection);
  const targets = [...selection.values()].map(({ target }) => target);
  const { canEdit } = useSession().about.abilities;
  const rows = count(selection.size, 'row');
  return (
    <div className="bar line selecting">
      <strong>{rows} selected</strong>
      {canEdit && (
        <button onClick={() => propose(`Delete ${rows}`, { kind: 'delete', targets })}>Delete selection</button>
      )}
      <button onClick={() => showShare(targets)}>Export selection</button>
      {canEdit && <Menu items={() => selectionMenu(targets)}>Summary or new session</Menu>}
      <button className="quiet push" onClick={clearSelection}>
        Clear
      </button>
    </div>
  );
}

/** Changes which rows there are, and keeps the reader at their place. */
async function changeView(change: Partial<View>): Promise<void> {
  const { state, index } = await engine().setViewAround(change, topIndex());
  adopt(state);
  useMoves.setState({ move: { index } });
}

const folds = (label: string, hint: string, folding: Folding): Action => ({
  label,
  hint,
  run: () => changeView({ folding, only: undefined }),
});

const FOLDINGS = [
  folds('Fold every turn', 'Each turn shows its prompt and its last answer.', { turns: true }),
  folds('Fold runs of calls', 'Consecutive calls are folded into one line. Failed calls stay visible.', { runs: true }),
  folds('Unfold everything', 'Each call has its row.', { runs: false }),
];

function narrow(change: Only): Promise<void> {
  const { only, shows } = useApp.getState().session!.view;
  return changeView({ only: { ...only, ...change }, shows: shows.tools ? shows : { ...shows, tools: true } });
}

/** Goes from a subagent back to the call that began it. */
async function leave(file: string): Promise<void> {
  const call = await engine().callBehind(file);
  if (call && !call.file) await goTo(call);
  else adopt(await engine().showFile(undefined));
}

function CallFilters({ onClose }: { onClose: () => void }) {
  const { view, revision, shownFile } = useSession();
  const shown = [revision, shownFile, view.branches, view.shows.tools];
  const { value: choices } = useAnswer(() => engine().filterChoices(), shown);
  // The box answers at once; the view follows, and can also be widened by a jump.
  const [typed, setTyped] = useState<string>();
  const tools =
    choices?.tools.map(({ name, calls }) => [name, `${oneLine(name, 60)} (${formatNumber(calls)})`] as const) ?? [];
  return (
    <div className="bar line call-filters">
      <Select
        label="Only this tool"
        options={[['', 'Any tool'], ...tools]}
        chosen={view.only?.tool ?? ''}
        onChange={(tool) => narrow({ tool })}
      />
      <Input
        label="Only this file"
        placeholder="Any file"
        list="files-touched"
        value={typed ?? view.only?.file ?? ''}
        onChange={(file) => (setTyped(file), narrow({ file }))}
        onBlur={() => setTyped(undefined)}
      />
      <Suggestions id="files-touched" texts={choices?.files.map(({ name }) => name) ?? []} />

      <button className="quiet" onClick={onClose}>
        Clear filters
      </button>
    </div>
  );
}

export function ConversationBar() {
  const { view, shownFile } = useSession();
  const [isAsked, setAsked] = useState(false);
  if (useConversation(({ selection }) => selection.size > 0)) return <SelectionBar />;
  const toggle = (filter: Filter): Promise<void> =>
    changeView({ shows: { ...view.shows, [filter]: !view.shows[filter] } });
  const hasCallFilters = isAsked || Boolean(view.only?.tool || view.only?.file);
  function closeFilters(): void {
    setAsked(false);
    if (view.only) void changeView({ only: undefined });
  }
  return (
    <>
      <div className="bar line">
        {shownFile && <button onClick={() => leave(shownFile)}>Back to the session</button>}
        <div className="line" role="group" aria-label="Kinds of row to show">
          {(Object.keys(FILTERS) as Filter[]).map((filter) => (
            <button key={filter} className="filter" aria-pressed={view.shows[filter]} onClick={() => toggle(filter)}>
              {FILTERS[filter]}
            </button>
          ))}
        </div>
        {shownFile && <span className="muted clamp">{shownFile}</span>}
        <div className="line push view-controls">
          <button
            className="quiet"
            aria-pressed={view.only?.failures === true}
            title="Only the calls that failed"
            onClick={() => narrow({ failures: !view.only?.failures })}
          >
            Failures
          </button>
          <button
            className="quiet"
            aria-expanded={hasCallFilters}
            title="Only the calls of one tool, or on one file"
            onClick={() => (hasCallFilters ? closeFilters() : setAsked(true))}
          >
            Filter
          </button>
          <Menu items={() => FOLDINGS}>Fold</Menu>
        </div>
        <RedactSelection />
      </div>
      {hasCallFilters && <CallFilters onClose={closeFilters} />}
      <CallsElsewhere />
    </>
  );
}
