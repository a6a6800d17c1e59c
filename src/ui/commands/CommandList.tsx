import { useState } from 'react';
import type { Client } from '../../browser/engine-worker';
import type { CommandFilter, ShellRun } from '../../core/reports/commands';
import { count, formatNumber } from '../../core/text/words';
import { CopyButton } from '../common/Copy';
import { optionsOf, SearchBox, Select } from '../common/fields';
import { dotted, OutcomeBadge } from '../common/lists';
import { PagedList } from '../common/PagedList';
import { formatTime, TurnLink } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { Clipped } from '../markdown/Code';
import { engine, useSession } from '../state/app';

type CommandsApi = Pick<Client<'session'>, 'commandCount' | 'commands' | 'commandDetail' | 'wholeCommand'>;

interface RunProps {
  api: () => CommandsApi;
  run: ShellRun;
  revision: number | undefined;
}

function Detail({ api, run, revision }: RunProps) {
  const { value, isCurrent } = useAnswer(() => api().commandDetail(run.id), [run.id, revision]);
  if (!value)
    return <small>{isCurrent ? 'This command’s session can no longer be read.' : 'Reading the output…'}</small>;
  const { command, output, missingFile } = value;
  return (
    <div className="output stack scrolls" role="group" aria-label="Command and output" tabIndex={0}>
      {run.description && <small>{run.description}</small>}
      <Clipped clip={command} language="bash" />
      {output.text ? <Clipped clip={output} /> : <small>No output was recorded.</small>}
      {missingFile && <small>The whole output is in {missingFile}, which was not opened with the session.</small>}
    </div>
  );
}

function CommandRow({ isOpen, setOpenId, ...props }: RunProps & { isOpen: boolean; setOpenId: (id?: string) => void }) {
  const { api, run } = props;
  const { outcome, exitCode, exitMeaning } = run;
  return (
    <div className="found stack">
      <code className="clamp-2">{run.command}</code>
      <div className="line">
        <small className="clamp grows" title={run.folder}>
          {dotted(run.owner?.title, run.folder)}
        </small>
        {run.isInBackground && <span className="badge">in background</span>}
        <OutcomeBadge outcome={outcome === 'done' && (exitMeaning || exitCode) ? (exitMeaning ?? 'ended') : outcome}>
          {exitCode !== undefined && `, exit ${exitCode}`}
        </OutcomeBadge>
      </div>
      <div className="line">
        <small className="grows">{formatTime(run.time)}</small>
        <button aria-expanded={isOpen} onClick={() => setOpenId(isOpen ? undefined : run.id)}>
          Output
        </button>
        <CopyButton text={() => api().wholeCommand(run.id)} />
        <TurnLink origin={run} />
      </div>
      {isOpen && <Detail {...props} />}
    </div>
  );
}

const OUTCOMES = optionsOf({ all: 'Any outcome', succeeded: 'Succeeded', failed: 'Failed', other: 'Other outcome' });

interface Props {
  api: () => CommandsApi;
  revision?: number;
  /** Whether the filter takes the focus. */
  takesFocus?: boolean;
}

export function CommandList({ api, revision, takesFocus }: Props) {
  const [filter, setFilter] = useState<CommandFilter>({ text: '', outcome: 'all' });
  const [openId, setOpenId] = useState<string>();
  const { value } = useAnswer(async () => {
    const counts = await api().commandCount(filter);
    return counts && { ...counts, filter };
  }, [filter, revision]);
  if (!value) return <p className="empty">Reading the commands…</p>;
  if (value.all === 0) return <p className="empty">No shell command was run.</p>;
  const { all, shown } = value;
  return (
    <>
      <div className="padded stack">
        <div className="line">
          <SearchBox
            className="grows"
            size={8}
            autoFocus={takesFocus}
            label="Filter commands"
            placeholder="Command or folder"
            value={filter.text}
            onChange={(text) => setFilter({ ...filter, text })}
          />
          <Select
            label="Outcome"
            options={OUTCOMES}
            chosen={filter.outcome}
            onChange={(outcome) => setFilter({ ...filter, outcome })}
          />
        </div>
        <small aria-live="polite">
          {shown < all && `${formatNumber(shown)} of `}
          {count(all, 'command')}
        </small>
      </div>
      <PagedList
        key={JSON.stringify(value.filter)}
        label="Commands"
        count={shown}
        version={revision}
        itemSize={100}
        load={(from, to) => api().commands(value.filter, from, to)}
      >
        {(run) => (
          <CommandRow api={api} run={run} revision={revision} isOpen={run.id === openId} setOpenId={setOpenId} />
        )}
      </PagedList>
    </>
  );
}

export const CommandsTab = () => <CommandList api={engine} revision={useSession().revision} />;
