import { proxy } from 'comlink';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Batch } from '../../engine/library/visit';
import { library } from './store';

export interface Sweep<T> extends Batch<T> {
  /** Set when it has finished: the sessions that could not be read. */
  unread: string[] | undefined;
}

const NOTHING_YET: Sweep<never> = { results: [], done: 0, total: 0, unread: undefined };

/** Runs the library-wide job `name` whenever `key` changes, after `delay` of quiet, and gathers what it streams. */
export function useSweep<T>(
  name: string,
  start: (onBatch: (batch: Batch<T>) => void) => Promise<{ unread: string[] } | undefined>,
  key: string,
  delay = 0,
): Sweep<T> {
  const [state, setState] = useState<{ key: string; sweep: Sweep<T> }>();
  const startNow = useEffectEvent(start);
  useEffect(() => {
    const api = library();
    let sweep: Sweep<T> | undefined = NOTHING_YET;
    const advance = (change: Partial<Sweep<T>>): void =>
      sweep && setState({ key, sweep: (sweep = { ...sweep, ...change }) });
    const onBatch = (batch: Batch<T>): void =>
      sweep && advance({ ...batch, results: [...sweep.results, ...batch.results] });
    const timer = setTimeout(async () => advance({ ...(await startNow(proxy(onBatch))) }), delay);
    return () => {
      sweep = undefined;
      clearTimeout(timer);
      setState(undefined);
      void api.cancel(name);
    };
  }, [name, key, delay]);
  return state?.key === key ? state.sweep : NOTHING_YET;
}
