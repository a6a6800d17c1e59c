import { session } from '../../../support/builders/session';
import { checkRule, talk } from '../check-rule';

const side = { isSidechain: true };

checkRule('subagent-file', {
'a subagent’s file, whatever its links': { file: session().prompt('task', side).answer('done', { ...side, parentUuid: 'gone' }), severity: 'note' },
}, {
 'a session with a subagent inside': talk().prompt('task', { ...side, parentUuid: null }) });
