import { checkRule, talk } from '../check-rule';



checkRule('progress-bloat', {
'21 MB of progress rows': { file: talk().progress('x'.repeat(21e6)), severity: 'note', says: '21 MB' },
}, {
 'a few progress rows': talk().progress().progress() });
