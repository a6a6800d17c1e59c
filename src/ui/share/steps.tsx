import type { Leak, Place, Unread } from '../../core/leak-check/verdict';
import { leftOutLine } from '../../core/reports/export/document';
import type { Depth } from '../../core/reports/export/sections';
import {
  describeKept,
  describeRemoved,
  describeUnopened,
  FORGOTTEN,
  LIMITS,
  unreadIn,
  unredactedIn,
  type Kept,
} from '../../core/secrets/verdict';
import { count, formatBytes, formatNumber } from '../../core/text/words';
import type { ExportOptions } from '../../workspace/export/make-export';
import type { ExportReport } from '../../workspace/tools/exports';
import type { GroupedFinding } from '../../workspace/tools/secrets';
import { Buttons, offered } from '../common/actions';
import { Check, Choice, Input } from '../common/fields';
import { Points, SomeOf } from '../common/lists';
import { TONES } from '../download/unredacted';
import { AddOwn, describeFindings, FindingRow, IdentityCheck, MissingSideFiles, useChoices } from '../secrets/findings';
import { UnappliedText } from '../unsaved/StoredWork';

const LISTS = [
  { groups: ['user', 'secret'], label: 'Secrets', hint: undefined },
  {
    groups: ['doubtful'],
    label: 'Doubtful values',
    hint: 'These only look like secrets. Untick any that you know to be harmless.',
  },
  { groups: ['identity'], label: 'Names, paths and hosts', hint: undefined },
];

interface Props {
  /** Undefined while the scan runs. */
  findings: GroupedFinding[] | undefined;
  keepsIdentity: boolean;
  onKeepIdentity: (keeps: boolean) => void;
}

export function FoundStep({ findings, keepsIdentity, onKeepIdentity }: Props) {
  const last = useChoices(({ own }) => own[0]?.value);
  return (
    <>
      <UnappliedText />
      <h3 aria-live="polite">{describeFindings(findings)}</h3>
      {!findings && <progress aria-label="Scanning" />}
      {findings && findings.length > 0 && (
        <p className="muted">
          Each ticked value becomes a placeholder in the copy that you share. Your own session stays as it is.
        </p>
      )}
      <MissingSideFiles />
      {LISTS.map(({ groups, label, hint }) => {
        const items = findings?.filter(({ group }) => groups.includes(group)) ?? [];
        if (items.length === 0) return null;
        return (
          <section key={label} className="stack">
            <h4>
              {label} <span className="muted">{items.length}</span>
            </h4>
            {hint && <small>{hint}</small>}
            <SomeOf label={label} className="cards" items={items}>
              {(finding) => <FindingRow key={finding.value} finding={finding} list="kept" />}
            </SomeOf>
          </section>
        );
      })}
      <IdentityCheck isOn={!keepsIdentity} onChange={(isOn) => onKeepIdentity(!isOn)} />
      <AddOwn isLastMissing={findings !== undefined && !findings.some(({ value }) => value === last)} />
    </>
  );
}

const DEPTHS: Record<Depth, string> = { answers: 'Answers only', tools: 'With tools', thinking: 'With thinking too' };

/** An export's options, as the dialog holds them. */
interface Choosing {
  options: ExportOptions;
  change: (change: Partial<ExportOptions>) => void;
}

/** What a document holds. */
export function DocumentChoices({ options, change }: Choosing) {
  const { depth = 'answers' } = options;
  const include = (part: keyof ExportOptions & `includes${string}`, words: string) => (
    <Check isOn={options[part] ?? false} onChange={(isOn) => change({ [part]: isOn })}>
      {words}
    </Check>
  );
  return (
    <div className="line share-contents">
      <Choice label="Depth" options={DEPTHS} chosen={depth} onChange={(chosen) => change({ depth: chosen })} />
      <div className="line" role="group" aria-label="Also include">
        {depth !== 'answers' && include('includesSubagents', 'Subagents')}
        {depth !== 'answers' && include('includesStoredOutputs', 'Stored outputs')}
        {include('includesImages', 'Images')}
      </div>
      <Input
        label="Title"
        placeholder="Your own title"
        value={options.title ?? ''}
        onChange={(title) => change({ title })}
      />
    </div>
  );
}

/** What a document does not hold, in the words of its own header. */
export function LeftOut({ report }: { report: ExportReport | undefined }) {
  if (!report) return null;
  const { leftOut, unhidden } = report;
  return (
    <>
      {leftOut.length > 0 && <p className="muted">{leftOutLine(report)}</p>}
      {unhidden.length > 0 && (
        <p className="callout warn">
          The file is damaged ({unhidden.join('; ')}). The document also has the records that the damage hides.
        </p>
      )}
    </>
  );
}

const MOST_PLACES = 5;
const HEADINGS = { clean: 'Ready to share.', found: 'Not ready to share.', 'could-not-tell': 'Not fully checked.' };

const placeOf = ({ file, line }: Place): string => (line === undefined ? file : `${file}, line ${formatNumber(line)}`);
const describeLeak = (leak: Leak): string => `${leak.kind} in ${leak.isInName ? 'the name of ' : ''}${placeOf(leak)}`;
const describeUnread = (unread: Unread): string => `${placeOf(unread)} (${formatBytes(unread.bytes)})`;

function Places({ label, places }: { label: string; places: string[] }) {
  const distinct = [...new Set(places)];
  const more = distinct.length > MOST_PLACES && `and ${formatNumber(distinct.length - MOST_PLACES)} more`;
  return <Points label={label} points={[...distinct.slice(0, MOST_PLACES), more]} />;
}

interface VerdictProps extends Choosing {
  report: ExportReport | undefined;
  kept: Kept;
  /** Leads back to the findings. */
  onBack: () => void;
}

/** What was removed, what was kept on request and what was not read, with a way to put right what is left. */
export function Verdict({ options, change, report, kept, onBack }: VerdictProps) {
  if (!report?.removed)
    return (
      <div className="callout" role="status" aria-label="Secrets check">
        Making the copy and checking it…
      </div>
    );
  const { answer, found, unread, remaining, hasForgottenValues, removed, unopened } = report;
  const isSideFile = ({ file }: Place): boolean => options.format === 'zip' && file.includes('/');
  const leaking = found.filter(isSideFile).map(({ file }) => file);
  const hasTellingName = found.some((leak) => leak.isInName && !isSideFile(leak));
  const withoutFiles = [...new Set([...(options.withoutFiles ?? []), ...leaking])];
  const remedies = [
    remaining.length > 0 && { label: 'Review the findings', run: onBack },
    hasTellingName && { label: 'Use a plain name', run: () => change({ hasPlainName: true }) },
    leaking.length > 0 && { label: 'Leave out those side files', run: () => change({ withoutFiles }) },
  ];
  const caveats = offered(describeKept(kept), describeUnopened(unopened), hasForgottenValues && FORGOTTEN);
  const isUnsafe = kept.secrets || kept.identity || !!kept.values;
  return (
    <div
      className={`callout stack ${answer === 'clean' && isUnsafe ? 'warn' : TONES[answer]}`}
      role="status"
      aria-label="Secrets check"
    >
      <p>
        <strong>{answer === 'clean' && isUnsafe ? 'Ready to share, with what you kept.' : HEADINGS[answer]}</strong>{' '}
        {describeRemoved(removed)}
      </p>
      {caveats.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {answer === 'found' && (
        <>
          <p>This copy still holds {unredactedIn(report)}.</p>
          <Places label="Copies" places={found.map(describeLeak)} />
          <div className="line">
            <Buttons actions={remedies} />
          </div>
        </>
      )}
      {unread.length > 0 && (
        <>
          <p>Not checked for secrets: {unreadIn(report)}.</p>
          <Places label="Not read" places={unread.map(describeUnread)} />
          {options.includesImages && <button onClick={() => change({ includesImages: false })}>Leave them out</button>}
        </>
      )}
      <small>
        A second search looked through {formatBytes(report.bytes)} in {count(report.files, 'file')} for what was
        removed. {LIMITS}
      </small>
    </div>
  );
}
