import type { Overrides } from '../../core/conversation/requests';
import { runsOf } from '../../core/reports/commands';
import { chartOf } from '../../core/reports/usage/chart';
import type { Session } from '../session/session';
import { overviewCalls } from './overview';
import { fileCalls } from './recovered-files';
import { commandCalls, detailOf } from './shell-runs';
import { steering } from './brief';
import { usageCalls } from './usage';

/** The Overview, Files, Commands and Usage tools. Nothing is worked out until it is asked for. */
export function activity(session: Session) {
  const conversation = async () => session.conversation;
  const calls = session.worked(conversation, (read) => read.calls());
  const requests = session.worked(conversation, (read) => read.requests());
  return {
    ...overviewCalls(session, calls, requests),
    ...steering(session, calls),
    ...fileCalls(session, calls),
    ...commandCalls(session.worked(calls, runsOf)),
    commandDetail: async (id: string) => detailOf(session.history.files, await calls(), id),
    ...usageCalls(requests),
    usageChart: async (overrides: Overrides) => chartOf(await requests(), overrides),
    recordedUsage: () => session.conversation.recorded(),
  };
}
