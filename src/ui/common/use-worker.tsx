import { proxy } from 'comlink';
import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { markGone, type ClientSeen } from '../../browser/locks/locks';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { Work } from '../../workspace/jobs/jobs';
import type { Batch, OnBatch, TaskOptions, Visited } from '../../workspace/library/tasks';
import { useLibrary, withPermission } from '../state/library';
import { Link } from './actions';
import { Alert } from './lists';

type Answered<T> = Exclude<Awaited<T>, Refusal | undefined>;

interface Answer<T> {
  /** The latest answer, which stays while the next is awaited. */
  value: T | undefined;
  /** The words of the latest answer, if that was a refusal. */
  refused: string | undefined;
  isCurrent: boolean;
  /** The fraction that is done. */
  progress: number;
}

/** A question is cancelled when a later one of its kind overtakes it. That is no fault, and nobody is told of it. */
export const isCancelled = (error: unknown): boolean => (error as Error | undefined)?.name === 'AbortError';
const unlessCancelled = (error: unknown) => (isCancelled(error) ? undefined : Promise.reject(error));

/** Asks the worker whenever `key` changes, after `delay` of quiet. An earlier question is aborted, and its answer dropped. */
export function useAnswer<T>(ask: (work: Required<Work>) => T, key: unknown, delay = 0): Answer<Answered<T>> {
  const question = JSON.stringify(key);
  const [answer, setAnswer] = useState<{ question: string; value: unknown }>();
  const [progress, onProgress] = useState(0);
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    async function run(): Promise<void> {
      const value = await Promise.resolve(askNow({ signal, onProgress })).catch(unlessCancelled);
      if (!signal.aborted) setAnswer({ question, value });
    }
    const timer = delay > 0 ? setTimeout(run, delay) : void run();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [question, delay]);
  const refused = isRefusal(answer?.value) ? answer.value.refused : undefined;
  const value = refused === undefined ? (answer?.value as Answered<T>) : undefined;
  return { value, refused, isCurrent: answer?.question === question, progress };
}

type Writing = (work: Work) => Promise<Refusal | undefined | void>;

/** For a dialog that writes to the folder: one attempt at a time, with its refusal shown in the dialog. */
export function useAttempt() {
  const [isBusy, setBusy] = useState(false);
  const [progress, onProgress] = useState(0);
  const [failed, setFailed] = useState<{ why: Refusal; write: Writing }>();
  const running = useRef<AbortController>(undefined);
  async function attempt(write: Writing): Promise<void> {
    const { signal } = (running.current = new AbortController());
    setBusy(true);
    setFailed(undefined);
    const result = await withPermission(() => write({ signal, onProgress })).finally(() => setBusy(false));
    if (isRefusal(result)) setFailed({ why: result, write });
  }
  const client = failed?.why.code === 'maybe-open-in-client' ? (failed.why.data as ClientSeen) : undefined;
  const goAhead = () => attempt((work) => markGone(client!).then(() => failed!.write(work)));
  const refusal = client ? (
    <Alert tone="bad">
      Claude Code has this session open, in process {client.pid}, so the session was left alone. Quit that Claude Code,
      and try again. If it was killed or crashed, this page cannot tell.{' '}
      <Link onClick={goAhead}>That Claude Code is gone. Go ahead</Link>
    </Alert>
  ) : (
    <Alert tone="bad">{failed?.why.refused}</Alert>
  );
  const stop = useCallback(() => running.current?.abort(), []);
  return { attempt, isBusy, refusal, progress, stop };
}

interface JobProgress<T> {
  /** Only those that are about a session as it is now. */
  results: T[];
  done: number;
  total: number;
  /** Set when it has finished: the sessions that could not be read. */
  unread: string[] | undefined;
}

type Start<T> = (onBatch: OnBatch<T>, options: TaskOptions) => Promise<Visited>;

/** What was found in each session, and in which version of it. */
type Found<T> = Map<string, { version: string; result?: T; isUnread?: boolean }>;

/** The library's own news of a change may come a little after a job has seen it. */
const CHANGE_DELAY = 200;

/**
 * Runs a library-wide job whenever `key` changes, after `delay` of quiet, and gathers what it streams. Sessions
 * that change afterwards are looked at again.
 */
export function useLibraryJob<T extends { path: string }>(start: Start<T>, key: string, delay = 0): JobProgress<T> {
  const sessions = useLibrary((state) => state.sessions);
  const [state, setState] = useState<{ key: string; found: Found<T>; total: number; isDone: boolean }>();
  const startNow = useEffectEvent(start);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const found: Found<T> = new Map();
    let isRunning = true;
    let isDone = false;
    let total = 0;
    const show = (): void => (signal.aborted ? undefined : setState({ key, found, total, isDone }));

    function onBatch({ versions, results, total: all }: Batch<T>): void {
      for (const [path, version] of versions) found.set(path, { version });
      for (const result of results) found.get(result.path)!.result = result;
      total = all;
      show();
    }

    async function run(only?: string[]): Promise<void> {
      const outcome = await startNow(proxy(onBatch), { only, signal });
      if (isRefusal(outcome)) return;
      for (const path of outcome.unread) found.get(path)!.isUnread = true;
      isRunning = false;
      isDone = true;
      show();
      catchUp();
    }

    function catchUp(): void {
      if (isRunning || signal.aborted) return;
      const now = [...useLibrary.getState().sessions.values()];
      const stale = now.filter(({ path, version }) => found.get(path)?.version !== version).map(({ path }) => path);
      isRunning = stale.length > 0;
      if (isRunning) timer = setTimeout(run, CHANGE_DELAY, stale);
    }

    let timer = setTimeout(() => run(), delay);
    const unsubscribe = useLibrary.subscribe(catchUp);
    return () => {
      controller.abort();
      unsubscribe();
      clearTimeout(timer);
      setState(undefined);
    };
  }, [key, delay]);

  if (state?.key !== key) return { results: [], done: 0, total: 0, unread: undefined };
  const current = [...state.found].filter(([path, { version }]) => sessions.get(path)?.version === version);
  const isDone = state.isDone && current.length === sessions.size;
  return {
    results: current.flatMap(([, { result }]) => result ?? []),
    done: current.length,
    total: state.isDone ? sessions.size : state.total,
    unread: isDone ? current.flatMap(([path, { isUnread }]) => (isUnread ? path : [])) : undefined,
  };
}
