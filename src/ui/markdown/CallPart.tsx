import type { ReactNode } from 'react';
import type { Part, Question } from '../../core/conversation/row-view';
import { LineDiff } from '../common/Diff';
import { Code, Copyable, Marked } from './Code';
import { Markdown } from './Markdown';

const TODO_MARKS = { done: '☑', active: '◐', open: '☐' };

function QuestionAsked({ text, options, ownAnswer }: Question) {
  return (
    <div className="asked box">
      <Marked as="p" text={text} />
      <ul>
        {options.map(({ label, description, isChosen }, index) => (
          <li key={index} className={isChosen ? 'chosen' : undefined}>
            {isChosen && <span className="unseen">Chosen: </span>}
            <Marked as="strong" text={label} /> <Marked as="span" className="muted" text={description} />
          </li>
        ))}
        {ownAnswer && (
          <li className="chosen typed">
            <strong>Your answer:</strong> <Marked text={ownAnswer} />
          </li>
        )}
      </ul>
    </div>
  );
}

interface CallPartProps {
  part: Part;
  isCut: boolean;
  /** Gives the part's text where the row holds only its start. */
  wholeText?: () => Promise<string | undefined>;
}

export function CallPart({ part, isCut, wholeText }: CallPartProps) {
  const copyable = (what: string, text: string, drawing: ReactNode) => {
    const whole = isCut ? wholeText : () => text;
    if (!whole) return drawing;
    return (
      <Copyable what={what} text={whole}>
        {drawing}
      </Copyable>
    );
  };
  const code = (what: string, text: string, language?: string) =>
    copyable(what, text, <Code text={text} language={language} />);
  switch (part.shape) {
    case 'command':
      return code('command', part.text, 'bash');
    case 'code':
      return code('code', part.text, part.language);
    case 'output':
      return (
        <div className="output">
          {part.isProse ? <Markdown text={part.text} isCut={isCut} /> : code('output', part.text, part.language)}
        </div>
      );
    case 'diff':
      return copyable('new text', part.after, <LineDiff before={part.before} after={part.after} />);
    case 'prose':
      return (
        <blockquote>
          <Markdown text={part.text} isCut={isCut} />
        </blockquote>
      );
    case 'fields':
      return (
        <div className="line">
          {part.fields.map(([name, value]) => (
            <span key={name} className={value ? 'chip' : 'muted'}>
              {name}: <Marked text={value} />
            </span>
          ))}
        </div>
      );
    case 'todos':
      return (
        <ul>
          {part.todos.map(({ state, text }, index) => (
            <li key={index} className={state === 'done' ? 'muted' : undefined}>
              {TODO_MARKS[state]} <Marked text={text} />
            </li>
          ))}
        </ul>
      );
    default:
      return <QuestionAsked {...part} />;
  }
}
