// Stops or fails one step of a write, so that a test can act at an exact moment. Every other step is the real one.
import { expect, type LibraryApp } from './library';

interface Plan {
  /** Matches a step: `open`, `write`, `close` or `remove`, a space, and the file's name. */
  at: string;
  /** The name of the error to fail with. Without one, the step waits. */
  error?: string;
  /** Every later step fails too. */
  isLasting?: boolean;
  /** The step goes ahead with other bytes than it was given. */
  garbles?: boolean;
}

function install(plan: Plan | undefined) {
  const isInstalled = 'gate' in self;
  self.gate = { plan, isReached: false };
  if (isInstalled) return;
  const names = new WeakMap();
  function wrap(prototype, method: string, verb: string) {
    const real = prototype[method];
    prototype[method] = async function (...given) {
      const { gate } = self;
      const name = verb === 'remove' ? given[0] : (names.get(this) ?? this.name);
      if (gate.plan && (gate.isReached ? gate.plan.isLasting : new RegExp(gate.plan.at).test(`${verb} ${name}`))) {
        gate.isReached = true;
        if (gate.plan.error) {
          // A stream that really fails gives up its swap file.
          await this.abort?.();
          throw new DOMException('Failed by a test.', gate.plan.error);
        }
        if (gate.plan.garbles) given = ['garbled'];
        else await new Promise((release) => (gate.release = release));
      }
      const result = await real.apply(this, given);
      if (verb === 'open') names.set(result, name);
      return result;
    };
  }
  wrap(FileSystemFileHandle.prototype, 'createWritable', 'open');
  wrap(FileSystemWritableFileStream.prototype, 'write', 'write');
  wrap(FileSystemWritableFileStream.prototype, 'close', 'close');
  wrap(FileSystemDirectoryHandle.prototype, 'removeEntry', 'remove');
}

/** Replaces any earlier plan. With none, writes go through again. */
export const planWrites = (library: LibraryApp, plan?: Plan) => library.inWorkers(install, plan);

/** Runs `start`, and waits until its write stands just before the step `at`. Gives the function that lets it go on. */
export async function holdAt(library: LibraryApp, at: string, start: () => Promise<unknown>) {
  await planWrites(library, { at });
  await start();
  await expect.poll(() => library.inWorkers(() => self.gate?.isReached)).toContain(true);
  return () => library.inWorkers(() => self.gate?.release?.());
}
