import { callsOf } from '../../core/insight/calls';
import { runsOf } from '../../core/insight/commands';
import { chartOf } from '../../core/insight/usage/chart';
import { recordedIn } from '../../core/insight/usage/recorded';
import { requestsOf } from '../../core/insight/usage/requests';
import type { Overrides } from '../../core/text/prices';
import type { Session } from '../session';
import { commandCalls, detailOf } from './insight-commands';
import { fileCalls } from './insight-files';
import { usageCalls } from './insight-usage';
import { worked } from './insight-work';

/** The Files, Commands and Usage tools. Nothing is worked out until it is asked for. */
export function insight(session: Session) {
  const files = async () => session.history.files;
  const calls = worked(session, 'calls', files, callsOf);
  const requests = worked(session, 'requests', files, requestsOf);
  return {
    ...fileCalls(session, calls),
    ...commandCalls(worked(session, 'commands', calls, runsOf)),
    commandDetail: async (id: string) => detailOf(session.history.files, (await calls()) ?? [], id),
    ...usageCalls(requests),
    usageChart: async (overrides: Overrides) => chartOf((await requests()) ?? [], overrides),
    recordedUsage: () => recordedIn(session.history.files),
  };
}
