import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';

const search = (between) => session().prompt('u').reply([{ type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} }]).chain(between).reply([{ type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [] }]).answer('a').prompt('next');

checkRule('server-tool-split', {
'a row between call and result': { file: search({ type: 'user', isMeta: true, message: { content: 'note' } }), touches: [2, 3, 5], sends: 'u server_tool_use web_search_tool_result a note next' },
}, {
 'a row that is not sent': search({ type: 'progress' }) });
