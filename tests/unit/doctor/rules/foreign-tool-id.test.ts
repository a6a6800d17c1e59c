import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';

const search = (id) => session().prompt('u').reply([{ type: 'server_tool_use', id, name: 'web_search', input: {} }, { type: 'web_search_tool_result', tool_use_id: id, content: [] }]);

checkRule('foreign-tool-id', {
'a call’s id, with the bookkeeping that names it': { file: session().prompt('u').call({ id: 'functions.Bash:0' }).chain({ type: 'system', toolUseID: 'functions.Bash:0' }).answer('a'), touches: [1, 2, 3], sends: 'u tool_use tool_result a' },
'a server tool’s id': { file: search('call_1'), touches: [1], writes: '"tool_use_id":"srvtoolu_call_1' },
}, {
 'another provider’s id that fits': session().prompt('u').call({ id: 'call_a-1' }), 'a server tool': search('srvtoolu_1') });
