import type { Session } from '../session';

export function exporting(session: Session) {
  return {
    exportSession: (): Blob => new Blob(session.transcript.document.pieces(), { type: 'application/x-ndjson' }),
  };
}
