import { checkRule, talk } from '../check-rule';

const crlf = talk().text().replaceAll('\n', '\r\n');

checkRule('no-final-newline', {
'a last line with no end': { file: talk().text().trim(), touches: [], writes: talk().text() },
'the same with CRLF': { file: crlf.trim(), touches: [], writes: crlf },
}, {
 CRLF: crlf });
