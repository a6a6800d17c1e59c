import { imageBlock, png } from './images';
import { fakeToken } from './random';
import { session } from './session';

/** A healthy session with one of each kind of row. It ends at a call with no result. */
export function showcase() {
  const todos = [
    { content: 'Find the bug', status: 'completed' },
    { content: 'Fix the bug', status: 'in_progress' },
  ];
  const built = session()
    .turn('An early prompt', 'An early answer')
    .compact('What came before, in short')
    .prompt([{ type: 'text', text: 'Why is the total wrong?' }, imageBlock(png(40, 30))], { permissionMode: 'plan' })
    .thinking('Perhaps it is rounding')
    .call({ name: 'Read', input: { file_path: '/shop/total.ts' }, result: '1\tconst total = 1;' })
    .call({ name: 'Edit', input: { file_path: '/shop/total.ts', old_string: 'total = 1', new_string: 'total = 2' } })
    .call({ name: 'Write', input: { file_path: '/shop/new.py', content: 'print("new")\n' } })
    .call({ name: 'Grep', input: { pattern: 'needle' }, result: 'haystack.txt' })
    .call({ name: 'TodoWrite', input: { todos } })
    .call({ input: { command: 'npm test' }, result: 'Exit code 1\n2 tests fail', isError: true })
    .call({ input: { command: 'rm -r build' }, result: "The user doesn't want to", isError: true })
    .call({ input: { command: 'sleep 99' }, display: { interrupted: true } })
    .bash('cat .env', `TOKEN=${fakeToken()}`)
    .answer('It was **rounding**:\n\n```ts\nconst cents = 5;\n```')
    .turn('A wrong turn', 'An abandoned answer')
    .from('It was **rounding**')
    .prompt('A better turn')
    .reply([{ type: 'tool_use', id: 'toolu_open', name: 'Bash', input: { command: 'make deploy' } }], {
      effort: 'high',
    })
    .prompt('Inline task', { isSidechain: true, parentUuid: null })
    .answer('Inline reply', { isSidechain: true });
  return built.beside({ type: 'custom-title', customTitle: 'The showcase' });
}
