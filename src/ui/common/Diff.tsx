import { useState, type ReactNode } from 'react';
import type { LineChange } from '../../core/formats/describe-step';
import { lineDiff, type Segment } from '../../core/text/diff';
import { formatNumber } from '../../core/text/words';
import { Link } from './actions';

export function WordDiff({ segments }: { segments: readonly Segment[] }) {
  return (
    <pre className="word-diff">
      {segments.map(({ kind, text }, index) =>
        kind === 'same' ? text : kind === 'added' ? <ins key={index}>{text}</ins> : <del key={index}>{text}</del>,
      )}
    </pre>
  );
}

const SIGNS = { same: '  ', added: '+ ', removed: '- ' };
const CONTEXT_LINES = 3;

function signed({ kind, text }: Segment): string {
  const lines = text.replace(/\n$/, '').split('\n');
  const isLong = kind === 'same' && lines.length > CONTEXT_LINES * 2 + 1;
  return (isLong ? [...lines.slice(0, CONTEXT_LINES), '⋯', ...lines.slice(-CONTEXT_LINES)] : lines)
    .map((line) => SIGNS[kind] + line)
    .join('\n');
}

interface Run {
  kind: string | undefined;
  text: string;
}

const Runs = ({ runs }: { runs: Run[] }) => (
  <pre className="line-diff">
    {runs.map(({ kind, text }, index) => (
      <span key={index} className={kind}>
        {text}
      </span>
    ))}
  </pre>
);

export const LineDiff = ({ before, after }: { before: string; after: string }) => (
  <Runs runs={lineDiff(before, after).map((segment) => ({ kind: segment.kind, text: signed(segment) }))} />
);

const ROW_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted', '\\': 'muted' };

export function UnifiedDiff({ diff }: { diff: string }) {
  const runs: Run[] = [];
  for (const row of diff.split('\n')) {
    const kind = ROW_KINDS[row[0] ?? ''];
    const last = runs.at(-1);
    if (last && last.kind === kind) last.text += `\n${row}`;
    else runs.push({ kind, text: row });
  }
  return <Runs runs={runs} />;
}

/** The first lines of a change, folded away. */
export const ChangedLines = ({ summary, first, total }: { summary: string; first: LineChange[]; total: number }) => (
  <details>
    <summary>{summary}</summary>
    {first.map((change, at) => (
      <ChangedLine key={at} change={change} />
    ))}
    {total > first.length && <p className="muted">The Changes tab lists every line that has been changed.</p>}
  </details>
);

export function ChangedLine({ change, children }: { change: LineChange; children?: ReactNode }) {
  const { lineNumber, action, label, gist, fields, notes, raw } = change;
  const [isRaw, setRaw] = useState(false);
  const side = (name: string, segments: Segment[] | undefined) =>
    isRaw &&
    segments && (
      <div className="raw-side">
        <small>{name}</small>
        <WordDiff segments={segments} />
      </div>
    );
  return (
    <div className="changed-line">
      <div className="line">
        <strong>{label}</strong>
        {action !== 'changed' && <span className={`badge ${action === 'added' ? 'good' : 'bad'}`}>{action}</span>}
        <small>
          {action === 'added' ? 'after line' : 'line'} {formatNumber(lineNumber)}
        </small>
        <span className="line push">
          {children}
          <Link aria-expanded={isRaw} onClick={() => setRaw(!isRaw)}>
            Raw bytes
          </Link>
        </span>
      </div>
      {gist && <p className="clamp muted">{gist}</p>}
      {fields.map(({ name, segments }, index) => (
        <div key={index} className={name ? undefined : 'in-words'}>
          {name && <small className="mono">{name}</small>}
          <WordDiff segments={segments} />
        </div>
      ))}
      {notes.length > 0 && <p className={fields.length > 0 ? 'muted' : undefined}>{notes.join(' ')}</p>}
      {side('Before', raw.before)}
      {side('After', raw.after)}
    </div>
  );
}
