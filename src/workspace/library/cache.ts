// What tasks found in each session, kept for as long as its files stay the same. Losing it only costs time.

/** One task's result for one session. It is stored, so it must hold no secret. */
interface CacheEntry {
  /** Stands for the content of the session's files. */
  identity?: string;
  /** The version of the code that found it. */
  checkedBy?: string;
  /** The size of the files, which tells at once that most changed sessions have changed. */
  size?: number;
  [field: string]: unknown;
}

/** By the session's path. */
export type CacheTable = Map<string, CacheEntry>;

/** Where a host keeps one table for each task. A table that is missing or damaged is undefined. */
export interface CacheStore {
  get(task: string): Promise<CacheTable | undefined>;
  set(task: string, table: CacheTable): Promise<void>;
  clear(): Promise<void>;
}

/** How a task's result is stored. */
export interface Packing<Result> {
  pack(result: Result): object;
  /** Undefined for an entry that is not enough to go by. */
  unpack(entry: CacheEntry): Result | undefined;
}

export class Cache {
  private readonly tables = new Map<string, Promise<CacheTable>>();

  constructor(
    private readonly store: CacheStore | undefined,
    private readonly exists: (path: string) => Promise<boolean>,
  ) {}

  table(task: string, isStored: boolean): Promise<CacheTable> {
    const load = async (): Promise<CacheTable> =>
      (isStored && (await this.store?.get(task).catch(() => undefined))) || new Map();
    return this.tables.get(task) ?? this.tables.set(task, load()).get(task)!;
  }

  /** Stores a table that has changed, or that holds a session which is gone. */
  async save(task: string, hasChanged: boolean): Promise<void> {
    if (!this.store) return;
    const table = await this.table(task, true);
    const { size } = table;
    for (const path of table.keys()) if (!(await this.exists(path))) table.delete(path);
    if (hasChanged || table.size < size) await this.store.set(task, table).catch(() => undefined);
  }

  /** Forgets everything, here and where it is stored. */
  async clear(): Promise<void> {
    for (const table of this.tables.values()) (await table).clear();
    await this.store?.clear();
  }
}
