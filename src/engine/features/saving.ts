import type { Session } from '../session';

export function saving(_session: Session) {
  return {};
}
