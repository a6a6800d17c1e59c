import { sessionIdOf } from '../../core/common/paths';
import { describeTally } from '../../core/conversation/about';
import { REASONS, type Account, type Counts } from '../../core/conversation/account';
import { formatNumber, shortNumber } from '../../core/text/words';
import { Headline, Link } from '../common/actions';
import { Row, Table } from '../common/lists';
import { PagedList } from '../common/PagedList';
import { useAnswer } from '../common/use-worker';
import { downloadAndWarn } from '../download/unredacted';
import { engine, showTab, useSession } from '../state/app';
import { goTo } from '../state/change';

const cellsOf = ({ prompts, answers, calls }: Counts): string[] => [prompts, answers, calls].map(formatNumber);

/** Every prompt, answer and call of the file: sent, or left out with the reason. */
function AccountTable({ account: { isBalanced, total, sent, leftOut } }: { account: Account }) {
  if (leftOut.length === 0) return <p>Every prompt, answer and tool call in the file is sent.</p>;
  return (
    <>
      <Table label="Account of every message" head={['', 'Prompts', 'Answers', 'Calls']}>
        <Row name="Sent" cells={cellsOf(sent)} />
        {leftOut.map(({ reason, line, ...counts }) => (
          <Row
            key={reason}
            className={reason === 'unexplained' ? reason : undefined}
            name={<Link onClick={() => goTo({ line })}>Not sent: {REASONS[reason]}</Link>}
            cells={cellsOf(counts)}
          />
        ))}
        <Row name="In the file" cells={cellsOf(total)} />
      </Table>
      {!isBalanced && <button onClick={() => showTab('Doctor')}>Bring the lost messages back in Doctor</button>}
    </>
  );
}

export function ResumeTab() {
  const { revision, name, about } = useSession();
  const { value: overview } = useAnswer(() => engine().resumeOverview(), revision);
  if (!overview) return null;
  const { client, tally, messageCount, account, notes } = overview;
  const { onResume, windowTokens } = about.context;
  const save = async () => downloadAndWarn(await engine().requestJson(), `${sessionIdOf(name)}.messages.json`);
  const whole = onResume?.tokens ?? 0;
  return (
    <>
      <div className="padded stack scrolls capped" tabIndex={0}>
        <Headline action={{ label: 'Download as JSON', run: save }}>
          <h2>About {formatNumber(tally.tokens)} tokens</h2>
        </Headline>
        <p>
          {describeTally(tally)}
          {whole > tally.tokens &&
            ` With the system prompt and tools, that is about ${formatNumber(whole)} of the ${formatNumber(windowTokens)} that the model takes.`}
        </p>
        <AccountTable account={account} />
        {notes.map((note) => (
          <p key={note} className="muted">
            {note}
          </p>
        ))}
        <p className="muted">
          Below are the messages as {about.abilities.agent} {client} sends them. It also adds its system prompt and
          reminders, which are not shown.
        </p>
      </div>
      <PagedList
        label="Messages sent"
        count={messageCount}
        version={revision}
        itemSize={70}
        load={(from, to) => engine().sentMessages(from, to)}
      >
        {({ index, role, parts }) => (
          <div className="found stack">
            <small className="mono">
              messages.{index} · {role}
            </small>
            {parts.map(({ label, gist, tokens, target }, at) => (
              <button key={at} className="list-item flat" disabled={!target} onClick={() => goTo(target!)}>
                <strong>{label}</strong>
                <span className="clamp">{gist}</span>
                <small className="push">{shortNumber(tokens)}</small>
              </button>
            ))}
          </div>
        )}
      </PagedList>
    </>
  );
}
