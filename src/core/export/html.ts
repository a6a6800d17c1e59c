import { Marked } from 'marked';
import { isSafeLink, lex } from '../text/markdown';
import type { Section } from './sections';

// Quotes stay as they are outside attributes, so that the page can be searched with grep.
const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const attribute = (text: string): string => escape(text).replaceAll('"', '&quot;');
const listing = (text: string): string => `<pre>\n${escape(text)}</pre>\n`;

const marked = new Marked({
  renderer: {
    html: ({ raw }) => `<span class="plain">${escape(raw)}</span>`,
    image: ({ raw }) => escape(raw),
    def: ({ raw }) => `<p>${escape(raw)}</p>`,
    code: ({ text }) => listing(text),
    codespan: ({ text }) => `<code>${escape(text)}</code>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
    br: () => '<br>\n',
    text(token) {
      return 'tokens' in token && token.tokens ? this.parser.parseInline(token.tokens) : escape(token.text);
    },
    link({ href, raw, tokens }) {
      return isSafeLink(href)
        ? `<a href="${attribute(href)}" rel="noreferrer">${this.parser.parseInline(tokens)}</a>`
        : escape(raw);
    },
  },
});

function proseToHtml(text: string): string {
  const tokens = lex(text);
  return tokens ? marked.parser(tokens) : `<p class="plain">${escape(text)}</p>\n`;
}

const STYLE = `:root { color-scheme: light dark; }
body { max-width: 820px; margin: 32px auto; padding: 0 16px; font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
section { margin: 14px 0; padding: 2px 14px; border-radius: 8px; }
section > h2:first-child { margin: 10px 0 0; font-size: 13px; opacity: 0.75; }
h1 { font-size: 22px; } section :is(h1, h2, h3) { font-size: 16px; }
.prompt { background: #0b6e691c; }
details { margin: 4px 14px; } summary { font-size: 13px; cursor: pointer; }
pre { padding: 10px; border-radius: 6px; background: #8882; } pre, .plain { white-space: pre-wrap; } pre, code { font-size: 13px; }
table { border-collapse: collapse; } th, td { padding: 3px 10px; border: 1px solid #8886; }
blockquote { margin-left: 0; padding-left: 12px; border-left: 3px solid #8886; } img { max-width: 100%; }`;

/** One page with no script, which asks for nothing. */
export function* toHtml(title: string, sections: Iterable<Section>): Generator<string> {
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>\n${STYLE}\n</style>
<main>
<h1>${escape(title)}</h1>\n`;
  for (const { kind, heading, prose, listings, attachments } of sections) {
    const attached = attachments.map(({ label, url }) =>
      url
        ? `<img alt="${attribute(label)}" src="${attribute(url)}">\n`
        : `<p><em>Attached: ${escape(label)}</em></p>\n`,
    );
    const body = [proseToHtml(prose), ...listings.map(listing), ...attached].join('');
    yield kind === 'aside'
      ? `<details><summary>${escape(heading)}</summary>\n${body}</details>\n`
      : `<section class="${kind}"><h2>${escape(heading)}</h2>\n${body}</section>\n`;
  }
  yield '</main>\n</html>\n';
}
