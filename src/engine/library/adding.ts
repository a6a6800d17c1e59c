import { folderOf } from '../../core/library/layout';
import { sessionIdOf } from '../../core/text/file-name';
import type { Refusal } from '../../core/text/refusal';
import { writeNew, type NewFile } from './disk';
import { writing } from './guards';
import type { Library } from './library';

export function adding(library: Library) {
  /** Side files come first, so that the session never appears without them. */
  async function add(path: string, content: Blob, sides: NewFile[]): Promise<{ path: string } | Refusal> {
    const result = await writing(library, path, async (root) => {
      const inOwnFolder = sides.map((side) => ({ ...side, path: `${sessionIdOf(path)}/${side.path}` }));
      await writeNew(root, [...inOwnFolder, { path, content }]);
      return { path };
    });
    await library.refresh();
    return result;
  }

  return {
    addBeside: (neighbour: string, name: string, content: Blob, sides: NewFile[]) =>
      add(folderOf(neighbour) + name, content, sides),
  };
}
