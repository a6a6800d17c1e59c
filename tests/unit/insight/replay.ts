import { ROOT } from '../../support/builders/file-calls';
import { session, type Call } from '../../support/builders/session';
import { openEngine } from '../../support/engine';
import { versionsOf } from '../../support/insight';

export function sessionOf(calls: Call[], options = {}) {
  const built = session(options).prompt('Go');
  for (const call of calls) built.call(call);
  return built;
}
export const replay = async (calls: Call[], path = `${ROOT}/a`, options = {}) =>
  versionsOf(await openEngine(sessionOf(calls, options).text()), path);
export const GAP = '[… not in the transcript …]';
