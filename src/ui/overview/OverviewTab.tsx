import { memo, type ComponentProps } from 'react';
import { formatCost, formatDollars } from '../../core/conversation/requests';
import { PAUSE_MINUTES } from '../../core/reports/overview/overview';
import type { Quote, TurnSummary } from '../../core/reports/overview/turns';
import { count, formatDuration, formatNumber } from '../../core/text/words';
import type { ShownOverview } from '../../workspace/tools/activity';
import { dotted, LineCounts, linesOf } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { engine, showTab, useSession } from '../state/app';
import { useOverrides } from '../usage/Prices';
import { Item, Part, withoutMarkup } from './parts';
import { BranchMap, ChangedFiles, Commits, Failures, Interruptions, Plan, Subagents } from './Work';
import './overview.css';

/** The rows are drawn first, on opening and after a change. */
const DELAY = 150;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function showPart(title: string): void {
  const heading = document.querySelector<HTMLElement>(`.overview [aria-label="${title}"] h2`);
  heading?.scrollIntoView();
  heading?.focus();
}

function Figure({ name, value, children, ...button }: ComponentProps<'button'> & { name: string; value: string }) {
  return (
    <button className="list-item" {...button}>
      <small>{name}</small> <strong>{value}</strong> <small>{children}</small>
    </button>
  );
}

function Figures({ overview }: { overview: ShownOverview }) {
  const { spending, span, files, failures, errors, prompts, missingSubagents } = overview;
  const { total, models } = spending;
  const isPriced = total.unpriced < total.requests;
  const commands = failures.filter(({ isCommand }) => isCommand).length;
  const modelNames = models.map((model) => (models.length > 1 ? `${model.name} ${formatCost(model)}` : model.name));
  const gaps = [
    total.unpriced > 0 && `The cost leaves out ${count(total.unpriced, 'request')} with no price.`,
    missingSubagents > 0 &&
      `The cost and work of ${count(missingSubagents, 'subagent')} may be missing: ${missingSubagents === 1 ? 'its file was' : 'their files were'} not opened.`,
  ].filter(Boolean);
  return (
    <section className="overview-top" aria-label="In figures">
      <div className="overview-figures box">
        <Figure
          name="Cost"
          value={isPriced ? formatDollars(total.dollars) : '–'}
          title="At API list prices. Show Usage"
          onClick={() => showTab('Usage')}
        >
          {count(total.requests, 'request')}
        </Figure>
        <Figure
          name="Active"
          value={span ? formatDuration(span.active) : '–'}
          title={`Without pauses of over ${PAUSE_MINUTES} minutes`}
          onClick={() => showPart('Asked')}
        >
          {count(prompts, 'prompt')}
        </Figure>
        <Figure name="Changed" value={count(files.length, 'file')} onClick={() => showPart('Files changed')}>
          <LineCounts {...linesOf(files)} />
        </Figure>
        <Figure name="Failed" value={formatNumber(failures.length + errors.length)} onClick={() => showPart('Failed')}>
          {failures.length + errors.length === 0 ? 'no failures' : count(commands, 'command')}
        </Figure>
      </div>
      <small>{dotted(span && dates.formatRange(span.start, span.end), ...modelNames)}</small>
      {gaps.length > 0 && <small>{gaps.join(' ')}</small>}
    </section>
  );
}

function Said({ quote, lines, isAnswer }: { quote: Quote; lines: number; isAnswer?: boolean }) {
  const text = (isAnswer ? withoutMarkup(quote.text) : quote.text.trim()) || 'An image or an attachment';
  return (
    <Item place={quote.place}>
      <span className={`clamp-2 overview-${isAnswer ? 'answer' : 'prompt'}`} style={{ WebkitLineClamp: lines }}>
        {text}
        {quote.isCut && '…'}
      </span>
    </Item>
  );
}

const ENDINGS: Record<Exclude<TurnSummary['outcome'], 'answered'>, string> = {
  interrupted: 'The user interrupted the last turn.',
  failed: 'The last turn ended in an error.',
  unanswered: 'The session ends before the model’s answer.',
};

function Story({ overview: { first, last } }: { overview: ShownOverview }) {
  if (!first || !last) return null;
  return (
    <>
      <Part title="Asked">
        <Said quote={first.prompt} lines={4} />
      </Part>
      <Part title="How it ended">
        {last.prompt.place.line !== first.prompt.place.line && <Said quote={last.prompt} lines={2} />}
        {last.answer && <Said quote={last.answer} lines={4} isAnswer />}
        {last.outcome !== 'answered' && (
          <Item place={last.end}>
            <span className="toned warn">{ENDINGS[last.outcome]}</span>
          </Item>
        )}
      </Part>
    </>
  );
}

/** It stays as it is while the next one is worked out, and so adds nothing to the frame that shows a change. */
const Parts = memo(function Parts({ overview }: { overview: ShownOverview }) {
  return (
    <>
      <Figures overview={overview} />
      <Story overview={overview} />
      <ChangedFiles files={overview.files} />
      <Failures overview={overview} />
      <Commits overview={overview} />
      <Plan overview={overview} />
      <Subagents overview={overview} />
      <BranchMap rows={overview.branches} />
      <Interruptions quotes={overview.interruptions} />
    </>
  );
});

export function OverviewTab() {
  const { revision } = useSession();
  const overrides = useOverrides();
  const { value: overview, isCurrent } = useAnswer(() => engine().overview(overrides), [revision, overrides], DELAY);
  if (!overview) return <p className="empty">Reading the session…</p>;
  return (
    <div className="overview scrolls" aria-busy={!isCurrent}>
      <Parts overview={overview} />
    </div>
  );
}
