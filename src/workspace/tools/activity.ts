import { failureReason, type Call } from '../../core/conversation/calls';
import type { Place } from '../../core/conversation/places';
import type { Overrides, Request } from '../../core/conversation/requests';
import { runsOf } from '../../core/reports/commands';
import { overviewOf, spendingOf, type Overview, type Spending } from '../../core/reports/overview/overview';
import { everySubagent } from '../../core/reports/overview/subagents';
import { isAsked, type TurnSummary } from '../../core/reports/overview/turns';
import type { Failure } from '../../core/reports/overview/work';
import { chartOf } from '../../core/reports/usage/chart';
import type { Worked } from '../jobs/jobs';
import type { Session } from '../session/session';
import { steering } from './brief';
import { fileCalls } from './recovered-files';
import { commandCalls, detailOf } from './shell-runs';
import { usageCalls } from './usage';

/** An overview with only the turns that the page shows. */
export interface ShownOverview extends Omit<Overview, 'turns' | 'errors'> {
  /** The requests to the model that failed. */
  errors: Failure[];
  subagentCount: number;
  prompts: number;
  first: TurnSummary | undefined;
  last: TurnSummary | undefined;
  spending: Spending;
  /** Subagents whose transcripts were not opened, so that their cost and their work are missing. */
  missingSubagents: number;
}

function overviewCalls(session: Session, calls: Worked<Call[]>, requests: Worked<Request[]>) {
  const deeds = () => Promise.all([calls(), requests(), Promise.resolve(session.conversation)]);
  const overview = session.worked(deeds, function* ([made, asked, conversation]) {
    return { asked, ...(yield* overviewOf(conversation, made, asked)) };
  });

  return {
    async overview(overrides: Overrides): Promise<ShownOverview> {
      const { turns, asked, ...rest } = await overview();
      return {
        ...rest,
        errors: rest.errors.map(({ place, text }) => ({
          place,
          subject: 'Request to the model',
          reason: failureReason(text, false),
          isCommand: false,
          exitCode: undefined,
          hasPassedSince: false,
        })),
        subagentCount: everySubagent(rest.subagents).length,
        prompts: turns.reduce((sum, turn) => sum + Number(isAsked(turn)) + turn.additions.length, 0),
        first: turns.find(({ hasReply }) => hasReply) ?? turns.find(isAsked) ?? turns[0],
        last: turns.findLast(isAsked) ?? turns.at(-1),
        spending: spendingOf(asked, overrides),
        missingSubagents: session.conversation.recorded().missingSubagents,
      };
    },

    /** The session's call that led to a subagent's file, directly or by way of others. */
    async callBehind(file: string): Promise<Place | undefined> {
      const roots = (await overview()).subagents;
      return roots.find((root) => everySubagent([root]).some(({ own }) => own?.place.file === file))?.call;
    },
  };
}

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
