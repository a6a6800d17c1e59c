import { session } from '../../../support/builders/session';
import { checkRule, older, talk, WHOLE } from '../check-rule';

const again = [{ type: 'tool_result', tool_use_id: 'one', content: 'second' }];
const twice = (builder) => builder.prompt('u').call({ id: 'one', result: 'first' }).prompt(again).answer('a');

checkRule('duplicate-result', {
'a second result': { file: twice(older()), touches: [3, 4], writes: 'first', sends: 'u tool_use tool_result a' },
'the same, keeping the second': { file: twice(session()), severity: 'note', choice: 0, touches: [2, 3], writes: 'second' },
'one many turns later, and keeps those turns': { file: talk(older().prompt('u').call({ id: 'one' })).prompt(again).answer('a'), touches: [9, 10], sends: `u tool_use tool_result ${WHOLE} a` },
}, {
 'parallel results': older().prompt('u').call({}, {}).answer('a') });
