import { Marked, Renderer } from 'marked';
import { highlight, type Span } from '../../text/highlight';
import { isSafeLink, lex } from '../../text/markdown';
import { count } from '../../text/words';
import { describeRun, leftOutLine, withRuns, type Block, type Document, type Section } from './document';
import { STYLE } from './html-style';

// Quotes stay as they are outside attributes, so that the page can be searched with grep.
const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const attribute = (text: string): string => escape(text).replaceAll('"', '&quot;');
const plain = (text: string): string => `<p class="plain">${escape(text)}</p>\n`;

/** Colouring is slow and doubles the size, so a huge session has it only at its start. */
const MOST_COLOURED = 2_000_000;
/** A folded row with more lines stays folded on paper. */
const MOST_LINES_PRINTED = 60;

const coloured = ({ kind, text }: Span): string =>
  kind ? `<span class="code-${kind}">${escape(text)}</span>` : escape(text);

const diff = (text: string): string =>
  escape(text).replace(/(?<=^|\n)([+-])[^\n]*\n?/g, (line, sign) =>
    sign === '+' ? `<ins>${line}</ins>` : `<del>${line}</del>`,
  );

function linesIn({ blocks }: Section): number {
  return blocks.reduce((sum, { text }) => sum + Math.max(text.split('\n').length, Math.ceil(text.length / 200)), 0);
}

function folded(
  { heading, subject, status }: Pick<Section, 'heading' | 'subject' | 'status'>,
  body: string,
  lines = 0,
): string {
  const isLong = lines > MOST_LINES_PRINTED;
  const summary = [
    `<b>${escape(heading)}</b>`,
    `<span class="subject">${escape(subject ?? '')}</span>`,
    status && `<span class="status">${escape(status)}</span>`,
    isLong && `<span class="size">${count(lines, 'line')}, not printed</span>`,
  ];
  return `<details${isLong ? ' class="long"' : ''}><summary>${summary.filter(Boolean).join(' ')}</summary><div>\n${body}</div></details>\n`;
}

class HtmlWriter {
  private colouredLength = 0;
  private readonly marked = new Marked({
    renderer: {
      html: ({ raw, block }) => (block ? plain(raw.trimEnd()) : escape(raw)),
      image: ({ raw }) => escape(raw),
      def: ({ raw }) => plain(raw.trimEnd()),
      code: ({ text, lang }) => this.code(text, lang?.split(/\s/)[0]!.toLowerCase() ?? ''),
      codespan: ({ text }) => `<code>${escape(text)}</code>`,
      checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
      br: () => '<br>\n',
      heading({ depth, tokens }) {
        // Below the headings that name the speakers.
        const tag = `h${Math.min(6, depth + 2)}`;
        return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>\n`;
      },
      table(token) {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>\n`;
      },
      text(token) {
        return 'tokens' in token && token.tokens ? this.parser.parseInline(token.tokens) : escape(token.text);
      },
      link({ href, raw, text, tokens }) {
        return isSafeLink(href) && text
          ? `<a href="${attribute(href)}" rel="noreferrer">${this.parser.parseInline(tokens)}</a>`
          : escape(raw);
      },
    },
  });

  private code(text: string, language: string): string {
    if (language === 'diff') return `<pre><code>${diff(text)}</code></pre>\n`;
    const nodes = this.colouredLength < MOST_COLOURED ? highlight(text, language) : undefined;
    if (nodes) this.colouredLength += text.length;
    return `<pre><code>${nodes?.map(coloured).join('') ?? escape(text)}</code></pre>\n`;
  }

  private block(block: Block): string {
    const { text } = block;
    if (block.kind === 'code') return this.code(text, block.language);
    if (block.kind === 'image') return `<img alt="${attribute(text)}" src="${attribute(block.url)}">\n`;
    if (block.kind === 'note') return `<p class="note">${escape(text)}</p>\n`;
    const tokens = block.kind === 'prose' && lex(text);
    return tokens ? this.marked.parser(tokens) : plain(text);
  }

  /** `anchor` goes beside the first speaker's name. */
  *sections(sections: readonly Section[], anchor = ''): Generator<string> {
    let speaker: string | undefined;
    for (const item of withRuns(sections)) {
      if (Array.isArray(item)) yield folded(describeRun(item), item.map((section) => this.aside(section)).join(''));
      else if (item.kind === 'mark') yield `<p class="mark">${escape(item.heading)}</p>\n`;
      else if (item.kind === 'call' || item.kind === 'aside') yield this.aside(item);
      else {
        const isNamed = item.kind === 'prompt' || item.heading !== speaker;
        const name = isNamed ? `<h2 class="speaker">${escape(item.heading)}${speaker ? '' : anchor}</h2>\n` : '';
        speaker = item.heading;
        yield `<div class="${item.kind}">${name}${item.blocks.map((block) => this.block(block)).join('')}</div>\n`;
      }
    }
  }

  private aside(section: Section): string {
    const { blocks, inner } = section;
    const subagent = inner ? `<div class="subagent">\n${[...this.sections(inner)].join('')}</div>\n` : '';
    return folded(section, blocks.map((block) => this.block(block)).join('') + subagent, inner ? 0 : linesIn(section));
  }
}

/** What the page shows, without its head. */
export function* htmlBody(document: Document): Generator<string> {
  const { title, facts, turns, leftOut } = document;
  const gists = turns.map(({ gist }) => gist).filter(Boolean);
  yield `<header>\n<h1>${escape(title)}</h1>\n`;
  if (facts.length > 0) yield `<ul class="facts">${facts.map((fact) => `<li>${escape(fact)}</li>`).join('\n')}</ul>\n`;
  if (leftOut.length > 0) yield `<p class="note">${escape(leftOutLine(document))}</p>\n`;
  yield '</header>\n';
  if (gists.length > 0) {
    const items = gists.map(
      (gist, index) => `<li><a href="#turn-${index + 1}"><span>${escape(gist)}</span></a></li>\n`,
    );
    yield `<nav aria-label="Outline"><h2>Outline</h2><ol>\n${items.join('')}</ol></nav>\n`;
  }
  yield '<main>\n';
  const writer = new HtmlWriter();
  let number = 0;
  for (const { gist, sections } of turns) {
    yield gist ? `<section id="turn-${++number}">\n` : '<section>\n';
    yield* writer.sections(sections, gist && ` <a href="#turn-${number}">Turn ${number}</a>`);
    yield '</section>\n';
  }
  yield '</main>\n<footer>Exported with Suture.</footer>\n';
}

/** One page with no script, which asks for nothing. */
export function* toHtml(document: Document): Generator<string> {
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(document.title)}</title>
<style>\n${STYLE}\n</style>\n`;
  yield* htmlBody(document);
  yield '</html>\n';
}
