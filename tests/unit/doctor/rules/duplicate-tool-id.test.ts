import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';

const same = { id: 'toolu_same' };

checkRule('duplicate-tool-id', {
'one id in two turns': { file: session().prompt('u').call(same).call(same).answer('a'), touches: [3, 4], sends: 'u tool_use tool_result tool_use tool_result a' },
'one id in parallel calls': { file: session().prompt('u').call(same, same).answer('a'), touches: [2, 4], sends: 'u tool_use tool_use tool_result tool_result a' },
}, {
 'one id on two branches': session().prompt('u1.').call(same).from('u1.').call(same).answer('a') });
