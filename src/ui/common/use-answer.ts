import { useEffect, useEffectEvent, useState } from 'react';

export interface Answer<T> {
  /** The latest answer, which stays while the next is awaited. */
  value: T | undefined;
  isCurrent: boolean;
}

/** Asks the worker whenever `key` changes, after `delay` of quiet. An answer to an earlier question is dropped. */
export function useAnswer<T>(ask: () => Promise<T | undefined>, key: unknown, delay = 0): Answer<T> {
  const question = JSON.stringify(key);
  const [answer, setAnswer] = useState<{ question: string; value: T | undefined }>();
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let isWanted = true;
    const run = (): void => void askNow().then((value) => isWanted && setAnswer({ question, value }));
    const timer = delay > 0 ? setTimeout(run, delay) : run();
    return () => {
      isWanted = false;
      clearTimeout(timer ?? undefined);
    };
  }, [question, delay]);
  return { value: answer?.value, isCurrent: answer?.question === question };
}
