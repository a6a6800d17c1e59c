import { memo, useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { create } from 'zustand';
import type { Found } from '../../core/conversation/found';
import { formatNumber } from '../../core/text/words';
import type { ShownItem, ShownRow } from '../../workspace/tools/shown-rows';
import { Link } from '../common/actions';
import { spaced } from '../common/lists';
import { focusWhenShown } from '../common/use-list-keys';
import { MarkPattern } from '../markdown/Code';
import { Surroundings } from '../search/Surroundings';
import { engine, useApp } from '../state/app';
import { toggleFold, useConversation } from '../state/change';
import { Editor } from './Editor';
import { focusIfAwaited, scrollToRow, topIndex, useMoves } from './row-keys';
import { RowActions } from './RowActions';
import { CallOutcome, isFoldable, RowBody, SideFile } from './RowBody';
import { RowHeading } from './RowHeading';

/** Why each drawn item that is under a band is not sent, by its index. */
const underBand = new Map<number, string>();
const usePinned = create<{ reason: string | undefined }>(() => ({ reason: undefined }));

export const pinBand = (): void => usePinned.setState({ reason: underBand.get(topIndex()) });

const Band = ({ reason }: { reason: string }) => (
  <p className="band small muted">
    <strong>Not sent on resume:</strong> {reason}
  </p>
);

/** Keeps a stretch's band in sight while the stretch scrolls by. */
export function PinnedBand() {
  const reason = usePinned((state) => state.reason);
  return (
    <div className="pinned-band" aria-hidden="true">
      {reason && <Band reason={reason} />}
    </div>
  );
}

interface Props {
  row: ShownItem;
  index: number;
  className?: string;
  heading: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
  ref?: RefObject<HTMLElement | null>;
}

/** What every item has: its place in a stretch that is not sent, its badges and its problems. */
export function RowSlot({ row, index, className, heading, actions, children, ref }: Props) {
  const { body, omission, stretch, problems } = row;
  const ownRef = useRef<HTMLElement>(null);
  const article = ref ?? ownRef;
  const move = useMoves((state) => (state.move?.index === index ? state.move : undefined));
  useEffect(() => {
    if (move?.takesFocus) focusIfAwaited(article.current!, index);
  }, [move, index, article]);
  useEffect(() => {
    if (stretch !== 'continues') return undefined;
    underBand.set(index, omission!);
    pinBand();
    return () => {
      underBand.delete(index);
      pinBand();
    };
  }, [index, stretch, omission]);
  const states = spaced(row.isNested && 'nested', row.isTarget && 'target', problems[0] && 'faulty');

  return (
    <div className={stretch ? 'row-slot unsent' : 'row-slot'}>
      {stretch === 'begins' && <Band reason={omission!} />}
      <article
        ref={article}
        className={spaced(`row ${body.kind}-row`, states, className)}
        aria-label={`${body.kind}, line ${row.lineNumber}`}
        tabIndex={-1}
        data-index={index}
      >
        <div className="row-head beside">
          {heading}
          {row.isChanged && <span className="badge">changed</span>}
          {omission && (
            <span className={stretch ? 'unseen' : 'badge'} title={`Resume does not send this: ${omission}.`}>
              not sent<span className="unseen">: {omission}</span>
            </span>
          )}
          {actions}
        </div>
        {problems.map((problem) => (
          <p key={problem} className="problem small toned bad">
            {problem}
          </p>
        ))}
        {children}
      </article>
    </div>
  );
}

/** The jumps and longer texts that were scrolled to, so that drawing a row again does not move the page. */
const followed = new WeakSet<object>();

/** The mark of the match that is meant. A row can draw a text otherwise than it was searched, so the count must agree. */
function markOf(article: HTMLElement, { isInOutput, occurrence, occurrences }: Found): Element | undefined {
  const marks = [...article.querySelectorAll('mark')];
  const own = marks.filter((mark) => Boolean(mark.closest('.output')) === isInOutput);
  const isSure = occurrences <= 1 || own.length === occurrences;
  return marks.find((mark) => mark.closest('.surroundings')) ?? (isSure ? own[occurrence] : undefined);
}

/**
 * Scrolls to the row that was jumped to once it is drawn, and to its marked match, which the focus follows.
 * Gives whether the row's own drawing lacks the match.
 */
function useArrival(article: RefObject<HTMLElement | null>, row: ShownRow, index: number, isWhole: boolean): boolean {
  const { found, isTarget } = row;
  const [lacking, setLacking] = useState<Found>();
  const isLacking = found !== undefined && lacking === found;
  const jump = useApp((state) => (isTarget && state.jump?.index === index ? state.jump : undefined));
  useEffect(() => {
    const element = article.current!;
    const mark = found && markOf(element, found);
    for (const other of element.querySelectorAll('mark')) other.classList.toggle('current', other === mark);
    // oxlint-disable-next-line react/set-state-in-effect -- Only the drawn row tells whether it shows the match.
    if (found && !mark && !isLacking && element.querySelector('.row-body')) return setLacking(found);
    const cause = isWhole && found ? row : jump;
    // Until its page is fetched again, the row can be that of an earlier search or match.
    const wanted = useApp.getState().session?.view.target?.place;
    const isStale =
      found &&
      (found.mark !== wanted?.mark || found.line !== wanted.line || found.occurrence !== (wanted.occurrence ?? 0));
    if (!cause || followed.has(cause) || isStale) return;
    if (found || !wanted?.mark) followed.add(cause);
    const depth = mark && mark.getBoundingClientRect().top - element.parentElement!.getBoundingClientRect().top;
    scrollToRow(index, depth);
    if (mark) focusWhenShown(() => element);
  }, [article, row, found, index, jump, isLacking, isWhole]);
  return isLacking;
}

function charactersLeftOut({ body }: ShownRow): number {
  if (body.kind === 'tool')
    return (
      body.output.more + (body.inputLeftOut ?? 0) + (body.reports ?? []).reduce((sum, { text }) => sum + text.more, 0)
    );
  return 'text' in body ? body.text.more : 0;
}

export const RowFrame = memo(function RowFrame({ row: clipped, index }: { row: ShownRow; index: number }) {
  const article = useRef<HTMLElement>(null);
  const [whole, setWhole] = useState<{ of: ShownRow; row: ShownRow | undefined }>();
  const row = (whole?.of === clipped && whole.row) || clipped;
  const { key, body, found, isTarget } = row;
  const isEditing = useConversation(({ editing }) => editing?.key === key);
  const isSelected = useConversation(({ selection }) => selection.has(key));
  const isUnfolded = useConversation(({ unfolded }) => unfolded.has(key));
  // The row that was jumped to is open, until it is closed by hand.
  const jump = useApp((state) => (isTarget ? state.jump : undefined));
  const [closedAt, setClosedAt] = useState<object>();
  const canFold = isFoldable(body);
  const isOpen = !canFold || (jump ? closedAt !== jump : isUnfolded);
  const toggle = (): void => (jump ? setClosedAt(isOpen ? jump : undefined) : toggleFold(key));
  const isLacking = useArrival(article, row, index, row !== clipped);
  const isOnlyMatch = found !== undefined && (found.isCut || found.isStored) && row === clipped;
  const more = charactersLeftOut(row);
  const showWhole = async (): Promise<void> =>
    setWhole({ of: clipped, row: (await engine().wholeRow(index)) as ShownRow | undefined });

  return (
    <MarkPattern value={found?.pattern}>
      <RowSlot
        ref={article}
        row={row}
        index={index}
        className={spaced(
          isSelected && 'selected',
          isEditing && 'editing',
          body.kind === 'prompt' && body.isNote && 'note-row',
        )}
        heading={<RowHeading row={row} index={index} isOpen={isOpen} onToggle={canFold ? toggle : undefined} />}
        actions={body.kind !== 'branches' && body.kind !== 'subagent' && <RowActions row={row} index={index} />}
      >
        {isEditing ? (
          <Editor target={row.target} />
        ) : !isOpen ? (
          body.kind === 'tool' && <CallOutcome tool={body} reason={row.reason} />
        ) : (
          <div className="row-body">
            {!isOnlyMatch && <RowBody row={row} index={index} />}
            {found && (isOnlyMatch || isLacking) && <Surroundings found={found} />}
            {isOnlyMatch && body.kind === 'tool' && body.sideFile && <SideFile {...body.sideFile} mark={found.mark} />}
            {(more > 0 || isOnlyMatch) && (
              <Link disabled={row !== clipped} onClick={showWhole}>
                {isOnlyMatch
                  ? 'Show the whole row'
                  : `${row === clipped ? 'Show' : 'Too long to show:'} ${formatNumber(more)} more characters`}
              </Link>
            )}
          </div>
        )}
      </RowSlot>
    </MarkPattern>
  );
});
