import type { Session } from '../session';

export function insight(_session: Session) {
  return {};
}
