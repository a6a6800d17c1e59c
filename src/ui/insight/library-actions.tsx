import type { ReactNode } from 'react';
import type { Topic } from '../../engine/library/insight';
import { showDialog } from '../app/store';
import { CommandList } from '../commands/CommandList';
import { PathVisits } from '../files/PathVisits';
import { library } from '../library/store';
import type { Action } from '../palette/Palette';
import { LibraryUsage } from '../usage/LibraryUsage';
import { Survey } from './Survey';

const action = (label: string, hint: string, topic: Topic, view: ReactNode): Action => ({
  label,
  hint,
  run: () =>
    showDialog(
      <Survey key={topic} title={label} topic={topic}>
        {view}
      </Survey>,
    ),
});

/** What can be done across an open library. The drawer, the library's front page and the palette all show these. */
export const insightActions = (): Action[] => [
  action('Find a file', 'Every session that touched a path.', 'paths', <PathVisits />),
  action(
    'Find a command',
    'Every shell command of every session.',
    'commands',
    <div className="survey-list">
      <CommandList api={library} />
    </div>,
  ),
  action('Usage of all sessions', 'Tokens and cost by session, project and day.', 'usage', <LibraryUsage />),
];
