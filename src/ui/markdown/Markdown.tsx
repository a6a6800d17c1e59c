import type { MarkedToken, Token, Tokens } from 'marked';
import { createElement, Fragment, memo, type ReactNode } from 'react';
import { isSafeLink, lex } from '../../core/text/markdown';
import { useApp } from '../state/app';
import { Code, CodeBlock, Marked } from './Code';
import './markdown.css';

const drawAll = (tokens: readonly Token[] = []): ReactNode =>
  tokens.map((token, key) => <Fragment key={key}>{draw(token as MarkedToken)}</Fragment>);

const drawCell = (tag: string, { tokens }: Tokens.TableCell, key: number) =>
  createElement(tag, { key }, drawAll(tokens));

/** A path, with perhaps a line number. It leads nowhere from here, so it is shown by its words. */
const FILE_LINK = /^\/?[\w.-][\w./-]*\.\w+(?:[:#]L?\d[\dL:-]*)?$/;

const languageOf = ({ lang }: Tokens.Code): string | undefined => lang?.split(/\s/)[0]?.toLowerCase();

// Tokens become React elements, never HTML, so nothing in a transcript can be markup.
function draw(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'space':
    case 'def':
      return token.type === 'def' && <p>{token.raw}</p>;
    case 'paragraph':
      return <p>{drawAll(token.tokens)}</p>;
    case 'heading':
      return <p className={`heading-${Math.min(3, token.depth)}`}>{drawAll(token.tokens)}</p>;
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(token.type, null, drawAll(token.tokens));
    case 'hr':
    case 'br':
      return createElement(token.type);
    case 'code':
      return <CodeBlock text={token.text} language={languageOf(token)} />;
    case 'codespan':
      return <Marked as="code" text={token.text} />;
    case 'list':
      return createElement(
        token.ordered ? 'ol' : 'ul',
        { start: token.start || undefined },
        token.items.map((item, key) => <li key={key}>{drawAll(item.tokens)}</li>),
      );
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return (
        <table>
          <thead>
            <tr>{token.header.map((cell, column) => drawCell(cell.text ? 'th' : 'td', cell, column))}</tr>
          </thead>
          <tbody>
            {token.rows.map((row, key) => (
              <tr key={key}>{row.map((cell, column) => drawCell('td', cell, column))}</tr>
            ))}
          </tbody>
        </table>
      );
    case 'link':
      if (FILE_LINK.test(token.href) && token.text)
        return (
          <span className="file-link" title={token.href}>
            {drawAll(token.tokens)}
          </span>
        );
      return isSafeLink(token.href) && token.text ? (
        <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
          {drawAll(token.tokens)}
        </a>
      ) : (
        token.raw
      );
    case 'text':
      return token.tokens ? drawAll(token.tokens) : <Marked text={token.text} />;
    case 'escape':
      return token.text;
    default:
      return <Marked as="span" className="plain" text={token.raw} />;
  }
}

/** If the text `isCut`, a code block at its end is not all there, and cannot be copied. */
export const Markdown = memo(function Markdown({ text, isCut = false }: { text: string; isCut?: boolean }) {
  const tokens = lex(text) as MarkedToken[] | undefined;
  const last = tokens?.at(-1);
  const cut = isCut && last?.type === 'code' ? last : undefined;
  return (
    <div className="markdown">
      {tokens ? drawAll(cut ? tokens.slice(0, -1) : tokens) : <Marked as="p" className="plain" text={text} />}
      {cut && <Code text={cut.text} language={languageOf(cut)} />}
    </div>
  );
});

// A pattern is compiled at its first use, and again at its second and for wide characters. For Markdown, that
// takes longer than drawing a screen does, so it is done ahead, in short tasks.
const SAMPLES = ['a', 'a\nb', '# a\n\n**b** _c_ `d` [e](f)\n\n- g\n\n> h'];
for (const [at, text] of [...SAMPLES, ...SAMPLES, ...SAMPLES.map((sample) => `${sample}…`)].entries())
  setTimeout(() => useApp.getState().opening ?? lex(text), 200 + 60 * at);
