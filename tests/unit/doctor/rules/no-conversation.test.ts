import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';



checkRule('no-conversation', {
'only bookkeeping': { file: session().beside({ type: 'summary', summary: 'A title' }), severity: 'note', says: 'No edit can' },
}, {
 'a single prompt': session().prompt('u') });
