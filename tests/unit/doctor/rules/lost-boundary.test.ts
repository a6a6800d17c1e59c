import { session } from '../../../support/builders/session';
import { checkRule, talk, withLine } from '../check-rule';

const compacted = () => talk().pointer().compact('summary').turn('u4.', 'a4.');

checkRule('lost-boundary', {
'a summary whose boundary is gone': { file: withLine(compacted(), 7, () => ''), touches: [7], sends: 'summary u4. a4.' },}, {
 'a file that begins with a summary': session().prompt('summary', { parentUuid: 'gone', isCompactSummary: true }).turn('u', 'a'),
'a lost boundary with a pointer after it': withLine(compacted().pointer(), 7, () => '') });
