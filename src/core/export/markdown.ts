import { walkTokens, type MarkedToken, type Token } from 'marked';
import { isSafeLink, lex } from '../text/markdown';
import type { Section } from './sections';

const literal = (text: string): string => text.replace(/[\\`*_[\]<>#|~&]/g, '\\$&').replace(/\s+/g, ' ');

function fenced(text: string, language = ''): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${/^[\w+#-]*/.exec(language)![0]}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** Whether a viewer could run or fetch something for this token. Viewers differ on what counts as a tag. */
function isActive(root: Token): boolean {
  let isSo = false;
  void walkTokens([root], (token) => {
    const { type, raw } = token;
    isSo ||= type === 'html' || type === 'image' || type === 'def' || (type === 'link' && !isSafeLink(token.href));
    isSo ||= type === 'text' && !token.tokens && /<[\w/!?]|!\[|\]\(/.test(raw);
  });
  return isSo;
}

/** The text's own Markdown, except that tags, images and odd links show as text, and an open fence is closed. */
function inert(text: string): string {
  const blocks = lex(text) as MarkedToken[] | undefined;
  if (!blocks) return fenced(text);
  return blocks
    .filter(({ type }) => type !== 'space')
    .map((block) => {
      if (block.type === 'code') return fenced(block.text, block.lang);
      if (!isActive(block)) return block.raw.trimEnd();
      if (block.type !== 'paragraph') return fenced(block.raw.trimEnd());
      return block.tokens
        .map((token) => (isActive(token) ? token.raw.replace(/[\\<[\]`]/g, '\\$&') : token.raw))
        .join('');
    })
    .join('\n\n');
}

export function* toMarkdown(title: string, sections: Iterable<Section>): Generator<string> {
  yield `# ${literal(title)}\n`;
  for (const { kind, heading, prose, listings, attachments } of sections) {
    const parts = [
      `${kind === 'aside' ? '####' : '##'} ${literal(heading)}`,
      prose && inert(prose),
      ...listings.map((listing) => fenced(listing)),
      ...attachments.map(({ label }) => `_Attached: ${literal(label)}_`),
    ];
    yield `\n${parts.filter(Boolean).join('\n\n')}\n`;
  }
}
