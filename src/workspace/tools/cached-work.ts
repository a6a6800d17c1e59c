import type { Job } from '../../core/common/job';
import { overtaking, type Work } from '../jobs/jobs';
import type { Session } from '../session/session';

/** It is cancelled if a change overtakes it. */
export type Worked<T> = () => Promise<T>;

/** Runs a job when its result is first asked for, and again only after the session has changed. */
export function worked<In, Out>(session: Session, input: Worked<In>, job: (input: In) => Job<Out>): Worked<Out> {
  let last: { files: unknown; result: Promise<Out> } | undefined;
  const next = overtaking();
  const start = async (work: Work): Promise<Out> => session.run(job(await input()), work);
  return () => {
    const { files } = session.history;
    if (last?.files !== files) last = { files, result: start(next()) };
    return last.result;
  };
}

/** Keeps the answer to the latest question, for the pages of it that follow. */
export function latestOnly<Data, Question, Answer>(
  answer: (data: Data, question: Question) => Answer,
): (data: Data, question: Question) => Answer {
  let last: { data: Data; key: string; answer: Answer } | undefined;
  return (data, question) => {
    const key = JSON.stringify(question);
    if (!last || last.data !== data || last.key !== key) last = { data, key, answer: answer(data, question) };
    return last.answer;
  };
}
