import { session } from '../../../support/builders/session';
import { checkRule, talk } from '../check-rule';

const lost = () => session().prompt('u1.').call({ id: 'one', result: null }).turn('u2.', 'a2.');

checkRule('call-without-result', {
'a call in mid-conversation': { file: lost(), touches: [2], writes: '[Suture: the result of this call was lost.]', sends: 'u1. tool_use tool_result u2. a2.' },
'the same, removing the call': { file: lost(), choice: 0, touches: [1, 2], sends: 'u1. u2. a2.' },
'one of parallel calls': { file: session().prompt('u').call({ result: null }, {}).answer('a'), touches: [4], sends: 'u tool_use tool_use tool_result tool_result a' },
'a result that came after another reply': { file: lost().prompt([{ type: 'tool_result', tool_use_id: 'one', content: 'late' }]).answer('a3.'), touches: [2, 4, 5], sends: 'u1. tool_use tool_result u2. a2. a3.' },
}, {
 'a call at the end of the file': talk().call({ result: null }),
'a call just before a compaction': talk().call({ result: null }).compact('summary', { preserves: true }).turn('u4.', 'a4.') });
