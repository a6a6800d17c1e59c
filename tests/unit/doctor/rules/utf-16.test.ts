import { session } from '../../../support/builders/session';
import { checkRule, talk, WHOLE } from '../check-rule';

const utf16 = (text) => Buffer.from(text, 'utf16le');

checkRule('utf-16', {
'little-endian with a mark and CRLF': { file: utf16(`\ufeff${talk().text().replaceAll('\n', '\r\n')}`), touches: 'any', sends: WHOLE },
'big-endian with no mark': { file: utf16(talk().text()).swap16(), touches: 'any', sends: WHOLE },
'characters whose bytes look like a newline': { file: utf16(session().turn('上 🧵', 'Ċ').text()), touches: 'any', sends: '上 🧵 Ċ' },
}, {
 'a UTF-8 mark': `\ufeff${talk().text()}` });
