import type { Call, Fields } from './session';

export const ROOT = '/home/dev/shop';
const at = (path: string) => (/^(\/|[A-Z]:)/.test(path) ? path : `${ROOT}/${path}`);

export const write = (path: string, content: string, more: Call = {}): Call => ({
  name: 'Write',
  input: { file_path: at(path), content },
  display: { type: 'create', content, structuredPatch: [], originalFile: null },
  ...more,
});

export const edit = (path: string, from: string, to: string, display: Fields = {}, more: Call = {}): Call => ({
  name: 'Edit',
  input: { file_path: at(path), old_string: from, new_string: to },
  display,
  ...more,
});

export function read(path: string, content: string, { startLine = 1, totalLines = 0 } = {}): Call {
  const lines = content.split('\n');
  return {
    name: 'Read',
    input: { file_path: at(path), ...(totalLines > 0 && { offset: startLine, limit: lines.length }) },
    result: lines.map((line, index) => `${String(startLine + index).padStart(6)}→${line}`).join('\n'),
    display: {
      type: 'text',
      file: { content, numLines: lines.length, startLine, totalLines: totalLines || lines.length },
    },
  };
}

export const shell = (command: string, more: Call = {}): Call => ({ input: { command }, result: '', ...more });

export const FAILED: Call = { isError: true, result: '<tool_use_error>No match.</tool_use_error>', display: 'Error' };
export const REJECTED: Call = { isError: true, result: "The user doesn't want to proceed.", display: 'Error' };
export const NO_RESULT: Call = { result: null };
