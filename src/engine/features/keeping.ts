import type { Session, SessionState } from '../session';
import { identityOf, seal, unseal, type SealedWork } from '../unsaved-work';

export function keeping(session: Session) {
  const base = () => session.transcript.document.base;
  return {
    fingerprint: async (): Promise<string> => (await identityOf(base())).fingerprint,
    sealWork: (): Promise<SealedWork> => seal(base(), session.history.files),

    async restoreWork(work: SealedWork): Promise<{ state: SessionState; missing: string[] }> {
      const { restored, missing } = await unseal(base(), session.history.files, work);
      session.history.commit('restore', restored);
      return { state: session.state(), missing };
    },
  };
}
