import { ASSIGNMENT_FORMS } from '../../../src/core/secrets/detect/assignment-forms';
import { fillTemplate } from '../../support/builders/template';
import { CONTEXT_RULES, findSecrets } from '../../../src/core/secrets/detect/find-secrets';
import { INFIX_FORMATS, TOKEN_FORMATS } from '../../../src/core/secrets/detect/token-formats';

/** Fills a template the same way on every run. What stands between « and » is the expected finding. */
export function build(template, seed = 1) {
  let state = seed;
  const random = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
  const marked = fillTemplate(template, random);
  return { text: marked.replace(/[«»]/g, ''), expected: [...marked.matchAll(/«(.*?)»/gs)].map((match) => match[1]) };
}

export const partsIn = (text, field?) => findSecrets(text, field).flatMap((detection) => detection.parts);

export const fence = (edge, label = 'RSA PRIVATE KEY') => `${'-'.repeat(5)}${edge} ${label}${'-'.repeat(5)}`;

export const tokenExamples = [
  ...TOKEN_FORMATS.flatMap(([kind, prefixes, , example]) =>
    prefixes.split(' ').map((prefix) => ({ kind, template: `«${prefix}${example}»` })),
  ),
  ...INFIX_FORMATS.map(([kind, , , , example]) => ({ kind, template: `«${example}»` })),
];

export const contextExamples = [...ASSIGNMENT_FORMS, ...CONTEXT_RULES].map((rule) => rule.example);
