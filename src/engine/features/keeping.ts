import { REDACTION } from '../../core/edit/plan';
import type { Session, SessionState } from '../session';
import { identityOf, seal, unseal, type SealedWork } from '../unsaved-work';

/** Restored work is one step, which must still count as a redaction when it is saved. */
type Work = SealedWork & { isRedacted?: boolean };

export function keeping(session: Session) {
  const base = () => session.transcript.document.base;
  return {
    fingerprint: async (): Promise<string> => (await identityOf(base())).fingerprint,
    async sealWork(): Promise<Work> {
      const { isRedacted } = session.state();
      return { ...(await seal(base(), session.history.files)), isRedacted };
    },

    async restoreWork(work: Work): Promise<{ state: SessionState; missing: string[] }> {
      const { restored, missing } = await unseal(base(), session.history.files, work);
      session.history.commit(work.isRedacted ? REDACTION : 'restore', restored);
      return { state: session.state(), missing };
    },
  };
}
