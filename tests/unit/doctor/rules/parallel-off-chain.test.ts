import { session } from '../../../support/builders/session';
import { checkRule, older } from '../check-rule';

const parallel = (builder) => builder.prompt('u').call({}, {}).answer('a');

checkRule('parallel-off-chain', {
'parallel calls from an older client': { file: parallel(older()), severity: 'note', choice: 0, touches: [3, 4], sends: 'u tool_use tool_use tool_result tool_result a' },
}, {
 'the same from a client that recovers them': parallel(session({ version: '2.1.80' })) });
