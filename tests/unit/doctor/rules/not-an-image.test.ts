import { imageBlock } from '../../../support/builders/images';
import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';



checkRule('not-an-image', {
'a web page as an image': { file: session().prompt([imageBlock(btoa('<html>'))]), touches: [0], sends: '[Suture: an image was removed here.]' },
'no data, in a result': { file: session().prompt('u').call({ result: [imageBlock('')] }), touches: [2], writes: 'an image was removed' },
}, {
 'an image by address': session().prompt([{ type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } }]) });
