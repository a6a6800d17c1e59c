import { limitsOf, type Tally } from '../../core/conversation/about';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import type { IndexedFile } from '../../core/document/indexed-file';
import type { FindingView } from '../../core/formats/doctor';
import { formatOf, tallyOf, wholeOf } from '../../core/formats/format';
import type { Account, Checked, CheckOptions, Finding } from '../api/api.d';
import { Failure, unlessRefused } from '../files/failure';
import { readSession } from '../files/read-session';
import { readSideFiles } from '../files/session-files';
import { finish } from '../jobs/jobs';
import type { Task } from '../library/helpers';
import type { Session } from '../session/session';
import { doctoring, twinsFinding } from '../tools/doctor';

/** `allFiles` is asked only where a finding quotes the session, since a side file can give a secret away. */
type Checkable = Pick<Session, 'whole'> & { allFiles(): Files | Promise<Files> };

const published = (finding: FindingView, mask: (text: string) => string): Finding => ({
  rule: finding.rule,
  title: finding.title,
  severity: finding.severity,
  line: finding.lineNumber ?? null,
  message: finding.message,
  fixable: finding.fix !== undefined && finding.severity === 'problem',
  needsSlim: finding.see === 'slim',
  choices: finding.choices.map(({ id, label, context }) => ({
    id: id!,
    label,
    context: context ? mask(`${context.label}: ${context.gist}`) : null,
  })),
});

function accountIn(whole: IndexedFile): Account | undefined {
  const account = formatOf(whole).resume?.(whole).account();
  const leftOut = account?.leftOut.map((left) => ({ ...left, line: whole.position(left.line) + 1 })) ?? [];
  return account && { ...account, leftOut };
}

export const checkSession = ({ whole, twins, history }: Session, options?: CheckOptions): Promise<Checked> =>
  check({ whole, allFiles: () => history.files }, options).then((checked) => withTwins(checked, twins));

async function check(session: Checkable, { error }: CheckOptions = {}): Promise<Checked> {
  const { verdict, findings } = doctoring(session).diagnosis(Infinity);
  if (verdict === 'not-checked') throw new Failure(limitsOf(formatOf(session.whole)).check);
  const explained = error === undefined ? undefined : doctoring(session).explainError(error);
  const known = new Set(findings.map(({ key }) => key));
  const all = [...(explained?.findings.filter(({ key }) => !known.has(key)) ?? []), ...findings];
  // Only a choice quotes the conversation, and most checks have none, so the detectors are not loaded for them.
  const mask = all.some(({ choices }) => choices.some(({ context }) => context))
    ? await finish((await import('../../core/secrets/mask')).maskerFor(await session.allFiles()))
    : String;
  return {
    ok: verdict === 'healthy' && !explained?.findings.length && explained?.code !== 'unknown-error',
    verdict,
    account: accountIn(session.whole),
    findings: all.map((finding) => published(finding, mask)),
    ...(explained && { cause: explained.cause, explanation: explained.verdict }),
  };
}

/** For a check that was made of the file alone, and may come from the cache. */
export function withTwins(checked: Checked, twins: string | undefined): Checked {
  if (!twins) return checked;
  const verdict = checked.verdict === 'healthy' ? 'problems' : checked.verdict;
  return { ...checked, ok: false, verdict, findings: [published(twinsFinding(twins), String), ...checked.findings] };
}

/** A session's check, with what its resume would send. Doctor looks only at the session's own file and its bases. */
export const checkTask: Task<CheckOptions, { checked: Checked; tally: Tally | undefined; canSaveInPlace: boolean }> = {
  name: 'check',
  worth: 30e6,
  width: 1,
  async run({ source, sides }, options, { onProgress }) {
    const own = unlessRefused<IndexedFile>(
      await readSession(source, ({ base }) => void onProgress?.(base.size / source.size)),
    );
    const format = formatOf(own);
    const bases = await readSideFiles(
      format,
      sides.filter(({ path }) => format.sideFiles?.isBase?.(path)),
    );
    const whole = wholeOf(new Map([[MAIN, own], ...bases.files]));
    const allFiles = async (): Promise<Files> => new Map([[MAIN, own], ...(await readSideFiles(format, sides)).files]);
    const checked = await check({ whole, allFiles }, options);
    return {
      checked,
      canSaveInPlace: format.canSaveInPlace,
      tally: checked.verdict === 'no-conversation' ? undefined : tallyOf(whole),
    };
  },
};
