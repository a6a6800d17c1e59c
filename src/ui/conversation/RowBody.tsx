import { useState } from 'react';
import type { Target } from '../../core/conversation/places';
import type { BranchOption, Chip, Report, ToolBody } from '../../core/conversation/row-view';
import { oneLine } from '../../core/text/words';
import type { ShownRow } from '../../workspace/tools/shown-rows';
import { Link } from '../common/actions';
import { showPicture } from '../common/places';
import { CompareDialog } from '../compare/CompareDialog';
import { CallPart } from '../markdown/CallPart';
import { Code, CodeBlock, Marked } from '../markdown/Code';
import { Markdown } from '../markdown/Markdown';
import { showStoredOutput } from '../search/Surroundings';
import { adopt, engine, showDialog, useApp } from '../state/app';
import { goTo } from '../state/change';
import { proposeBranch } from './RowActions';

function Chips({ chips }: { chips: readonly Chip[] }) {
  if (chips.length === 0) return null;
  return (
    <div className="line">
      {chips.map(({ label, image }, index) =>
        image ? (
          <button key={index} className="chip" onClick={() => showPicture(image, label)}>
            {label}
          </button>
        ) : (
          <span key={index} className="chip">
            {label}
          </span>
        ),
      )}
    </div>
  );
}

function ReportText({ report: { summary, text } }: { report: Report }) {
  return (
    <div>
      <Marked as="p" className="muted" text={summary} />
      <Markdown text={text.text} isCut={text.more > 0} />
    </div>
  );
}

export function SideFile({ name, path, mark }: { name: string; path: string | undefined; mark: string | undefined }) {
  const isThread = name.endsWith('.jsonl');
  const what = isThread ? 'subagent’s conversation' : 'whole output';
  if (!path)
    return (
      <p className="muted">
        The {what} is in {name}, which was not opened. Drop the session together with its folder to see it.
      </p>
    );
  return (
    <button onClick={async () => (isThread ? adopt(await engine().showFile(path)) : showStoredOutput(path, mark))}>
      Show the {what}
    </button>
  );
}

function ToolDetails({ tool, index, mark }: { tool: ToolBody; index: number; mark: string | undefined }) {
  async function wholeText(at: number): Promise<string | undefined> {
    const body = (await engine().wholeRow(index, Infinity))?.body;
    const part = body?.kind === 'tool' ? body.parts[at] : undefined;
    return part?.shape === 'diff' ? part.after : part && 'text' in part ? part.text : undefined;
  }
  const isCut = tool.output.more > 0 || Boolean(tool.inputLeftOut);
  return (
    <>
      {tool.parts.map((part, at) => (
        <CallPart key={at} part={part} isCut={isCut} wholeText={() => wholeText(at)} />
      ))}
      {tool.reports?.map((report, at) => (
        <ReportText key={at} report={report} />
      ))}
      <Chips chips={tool.chips} />
      {tool.sideFile && <SideFile {...tool.sideFile} mark={mark} />}
    </>
  );
}

/** The line under a closed call that did not simply end well: why it failed, or what it reported later. */
export function CallOutcome({ tool: { reports, refusal }, reason }: { tool: ToolBody; reason: string | undefined }) {
  const report = reports?.at(-1);
  if (report?.hasFailed) return <p className="outcome clamp mono toned bad">Reported: {report.summary}</p>;
  const gist = report && (oneLine(report.text.text.replace(/[#*`]|^-{3,}$/gm, ''), 200) || report.summary);
  if (report) return <p className="outcome clamp muted">Reported: {gist}</p>;
  if (refusal) return <p className="outcome clamp">You said: {oneLine(refusal, 200)}</p>;
  return reason && <p className="outcome clamp mono toned bad">{reason}</p>;
}

function Branches({ options, revision }: { options: BranchOption[]; revision: number }) {
  const idle = options.find(({ isShown, isResumed }) => isShown && !isResumed);
  const other = options.find(({ isShown }) => !isShown);
  const canChange = useApp(({ session }) => session?.shownFile === undefined);
  async function show(line: number): Promise<void> {
    const { branches } = useApp.getState().session!.view;
    const others = branches.filter((chosen) => !options.some((option) => option.line === chosen));
    adopt(await engine().setView({ branches: [...others, line] }));
  }
  return (
    <div className="branch-options">
      {options.map(({ line, gist, isShown, isResumed }, index) => (
        <button key={line} aria-pressed={isShown} onClick={() => show(line)}>
          <span className="clamp">
            {index + 1}. {gist}
          </span>
          {isResumed && <span className="badge good">resumes</span>}
        </button>
      ))}
      {canChange && (
        <Link onClick={() => showDialog(<CompareDialog first={String(other?.line)} />)}>Compare branches</Link>
      )}
      {idle && canChange && <Link onClick={() => proposeBranch(idle.line, revision)}>Make this branch resume</Link>}
    </div>
  );
}

const LINES_SHOWN = 14;
const CHARACTERS_SHOWN = 1400;

/** A prompt, exactly as it was typed. A long paste is held to its start until it is asked for. */
function Typed({ text, isTarget }: { text: string; isTarget: boolean }) {
  const [isWhole, setWhole] = useState(false);
  const isLong = text.length > CHARACTERS_SHOWN || text.split('\n', LINES_SHOWN + 1).length > LINES_SHOWN;
  const isHeld = isLong && !isWhole && !isTarget;
  return (
    <>
      <Marked as="p" className={isHeld ? 'typed held' : 'typed'} text={text} />
      {isHeld && <Link onClick={() => setWhole(true)}>Show the whole prompt</Link>}
    </>
  );
}

const FOLDED_KINDS = new Set(['tool', 'thinking', 'summary', 'bookkeeping', 'report']);
const LINES_OF_A_NOTICE = 5;

export function isFoldable(body: ShownRow['body']): boolean {
  if (body.kind === 'notice') return body.text.text.trim().split('\n').length > LINES_OF_A_NOTICE;
  return FOLDED_KINDS.has(body.kind) && !(body.kind === 'tool' && body.action === 'question');
}

const goToCall = (call: Target) => goTo({ ...call, file: useApp.getState().session!.shownFile });

/** What an open row shows under its heading. */
export function RowBody({ row: { body, found, revision }, index }: { row: ShownRow; index: number }) {
  switch (body.kind) {
    case 'tool':
      return <ToolDetails tool={body} index={index} mark={found?.mark} />;
    case 'prompt':
      return (
        <>
          <Typed text={body.text.text} isTarget={found !== undefined} />
          <Chips chips={body.chips} />
        </>
      );
    case 'answer':
    case 'thinking':
    case 'summary':
      return (
        <>
          <Markdown text={body.text.text} isCut={body.text.more > 0} />
          {body.kind === 'answer' && <Chips chips={body.chips} />}
        </>
      );
    case 'report':
      return (
        <>
          <ReportText report={body} />
          {body.call && <Link onClick={() => goToCall(body.call!)}>Go to the call that began it</Link>}
        </>
      );
    case 'notice':
      return isFoldable(body) && <CodeBlock text={body.text.text} />;
    case 'bookkeeping':
    case 'unreadable':
      return <Code text={body.text.text || 'This record has no text. Its raw JSON is in the row’s menu.'} />;
    case 'branches':
      return <Branches options={body.options} revision={revision} />;
    default:
      return null;
  }
}
