import type { MarkedToken, Token } from 'marked';
import { createElement, Fragment, memo, type ReactNode } from 'react';
import { isSafeLink, lex } from '../../core/text/markdown';
import { Code } from './Code';
import './markdown.css';

const drawAll = (tokens: readonly Token[] = []): ReactNode =>
  tokens.map((token, key) => <Fragment key={key}>{draw(token as MarkedToken)}</Fragment>);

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
      return <Code text={token.text} language={token.lang?.split(/\s/)[0]?.toLowerCase()} />;
    case 'codespan':
      return <code>{token.text}</code>;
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
            <tr>
              {token.header.map((cell, key) => createElement(cell.text ? 'th' : 'td', { key }, drawAll(cell.tokens)))}
            </tr>
          </thead>
          <tbody>
            {token.rows.map((row, key) => (
              <tr key={key}>
                {row.map((cell, column) => (
                  <td key={column}>{drawAll(cell.tokens)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      );
    case 'link':
      return isSafeLink(token.href) && token.text ? (
        <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
          {drawAll(token.tokens)}
        </a>
      ) : (
        token.raw
      );
    case 'text':
      return token.tokens ? drawAll(token.tokens) : token.text;
    case 'escape':
      return token.text;
    default:
      return <span className="plain">{token.raw}</span>;
  }
}

export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const tokens = lex(text);
  return <div className="markdown">{tokens ? drawAll(tokens) : <p className="plain">{text}</p>}</div>;
});
