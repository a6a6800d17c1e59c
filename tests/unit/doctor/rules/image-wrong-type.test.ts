import { imageBlock, png } from '../../../support/builders/images';
import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';

const wrong = imageBlock(png(), 'image/jpeg');

checkRule('image-wrong-type', {
'a PNG labelled as JPEG': { file: session().prompt([wrong]), touches: [0], writes: '"media_type":"image/png"' },
'the same in a result': { file: session().prompt('u').call({ result: [wrong] }), touches: [2], writes: '"media_type":"image/png"' },
}, {
 'a true label': session().prompt([imageBlock()]), 'an image that was compacted away': session().prompt([wrong]).compact('summary') });
