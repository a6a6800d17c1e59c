import { wellFormedJson } from '../../core/common/json';
import { limitsOf } from '../../core/conversation/about';
import type { DiagnosisView, Doctor, FindingView, Resume } from '../../core/formats/doctor';
import { doctorOf, formatOf } from '../../core/formats/format';
import type { Pasteable } from '../../core/text/shell-commands';
import { Failure } from '../files/failure';
import type { Session } from '../session/session';

const MOST_FINDINGS = 100;

/** The one finding that is about the history, and not about the file. */
export const twinsFinding = (twins: string): FindingView => ({
  key: 'id-in-two-projects',
  rule: 'id-in-two-projects',
  code: 'id-in-two-projects',
  data: undefined,
  title: 'One id in two projects',
  severity: 'problem',
  message: `${twins} Keep the file that you want, and move the other to the trash: choose Delete in the library, or give its path to “session-suture trash”.`,
  target: undefined,
  lineNumber: undefined,
  fix: undefined,
  choices: [],
  image: undefined,
  see: undefined,
});

export function doctoring(session: Pick<Session, 'whole'> & { twins?: string }) {
  const doctor = (): Doctor => doctorOf(session.whole);
  return {
    diagnosis(most = MOST_FINDINGS): DiagnosisView {
      const own = doctor().diagnosis(most);
      if (!session.twins) return own;
      const verdict = own.verdict === 'healthy' ? 'problems' : own.verdict;
      return { ...own, verdict, total: own.total + 1, findings: [twinsFinding(session.twins), ...own.findings] };
    },
    explainError: (error: string) => doctor().explainError(error),
    recordedError: () => doctor().recordedError(),
    fixAllDiscardsText: () => doctor().fixAllDiscardsText(),
    choiceOutcome: (id: string) => doctor().choiceOutcome(id),
    report: () => doctor().report(),
  };
}

export function resuming(session: Session) {
  function resume(): Resume {
    const { whole } = session;
    const known = formatOf(whole).resume?.(whole);
    if (!known) throw new Failure(limitsOf(formatOf(whole)).check);
    return known;
  }
  return {
    resumeOverview: () => ({ ...resume().overview(), account: resume().account() }),
    sentMessages: (from: number, to: number) => resume().sentMessages(from, to),
    /** The command that resumes a repaired copy, for an agent that has to be given the copy first. */
    resumeCopyCommand: (path: Pasteable) => formatOf(session.whole).resumeCopy?.(session.whole, path),
    requestJson(): Blob {
      const parts = Array.from(
        resume().request(),
        (message, index) => `${index > 0 ? ',' : ''}\n${wellFormedJson(message)}`,
      );
      return new Blob(['[', ...parts, '\n]\n'], { type: 'application/json' });
    },
  };
}
