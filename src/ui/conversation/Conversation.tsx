import { memo, useLayoutEffect, useRef, useState } from 'react';
import type { VListHandle } from 'virtua';
import { formatNumber } from '../../core/text/words';
import type { GroupBody, ShownItem, ShownRow } from '../../workspace/tools/shown-rows';
import { Buttons } from '../common/actions';
import { PagedList } from '../common/PagedList';
import { engine, useApp, useSession, type Action } from '../state/app';
import { useConversation } from '../state/change';
import { ConversationBar } from './ConversationBar';
import { pinBand, PinnedBand, RowFrame, RowSlot } from './Row';
import { onRowKey, scrollToRow, shownList, useMoves } from './row-keys';
import { Fold, toggleGroup } from './RowHeading';
import './conversation.css';

const GroupRow = memo(function GroupRow({ row, index }: { row: ShownRow<GroupBody>; index: number }) {
  const { isOpen, work, exceptions, changedFiles } = row.body;
  const heading = (
    <Fold isOpen={isOpen} onToggle={() => toggleGroup(index)}>
      <span className="work">
        {work}
        {exceptions && ', '}
        {exceptions && <span className="toned bad">{exceptions}</span>}
      </span>
      <span className="subject clamp mono">{changedFiles.join(' ')}</span>
    </Fold>
  );
  return <RowSlot row={row} index={index} heading={heading} />;
});

// Browsers stop at a scroll height of about 33 million pixels, so a very long conversation comes in parts.
const ROWS_PER_PART = 20_000;

const isGroup = (item: ShownItem): item is ShownRow<GroupBody> => item.body.kind === 'group';

export function Conversation() {
  const { rowCount, layout, shownFile } = useSession();
  const move = useMoves((state) => state.move);
  const editing = useConversation((state) => state.editing);
  const list = useRef<VListHandle>(null);
  const [chosen, setChosen] = useState({ part: 0, move });
  const parts = Math.ceil(rowCount / ROWS_PER_PART);
  const wanted = move && move !== chosen.move ? Math.floor(move.index / ROWS_PER_PART) : chosen.part;
  const part = Math.max(0, Math.min(wanted, parts - 1));
  const first = part * ROWS_PER_PART;
  const count = Math.min(ROWS_PER_PART, rowCount - first);
  const keepMounted = [editing, move].map((held) => (held?.index ?? -1) - first).filter((at) => at >= 0 && at < count);
  useLayoutEffect(() => void Object.assign(shownList, { handle: list.current, first }));
  useLayoutEffect(() => {
    if (move && !move.isInView) scrollToRow(move.index);
  }, [move]);
  const turn = (label: string, to: number): Action => ({
    label,
    isDisabled: to < 0 || to >= parts,
    run: () => setChosen({ part: to, move }),
  });

  return (
    <main className="conversation column grows">
      <ConversationBar />
      <PinnedBand />
      {rowCount === 0 && <p className="empty">No rows to show. Try the filters above.</p>}
      <PagedList
        key={`${shownFile}:${part}`}
        label="Conversation"
        count={count}
        version={layout}
        itemSize={64}
        own={{ ref: list, keepMounted, onScroll: pinBand, onKeyDown: onRowKey, onFocus: undefined }}
        onDrawn={() => useApp.getState().opening?.onDrawn?.()}
        load={(from, to) => engine().rows(first + from, first + to)}
      >
        {(item, index) =>
          isGroup(item) ? (
            <GroupRow key={item.key} row={item} index={first + index} />
          ) : (
            <RowFrame key={item.key} row={item as ShownRow} index={first + index} />
          )
        }
      </PagedList>
      {parts > 1 && (
        <div className="bar line">
          <Buttons actions={[turn('Earlier', part - 1)]} />
          <span>
            Rows {formatNumber(first + 1)} to {formatNumber(first + count)} of {formatNumber(rowCount)}
          </span>
          <Buttons actions={[turn('Later', part + 1)]} />
        </div>
      )}
    </main>
  );
}
