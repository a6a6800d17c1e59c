import { createRoot } from 'react-dom/client';
// These come before the screens, whose own styles refine them.
import './common/theme.css';
import './common/controls.css';
import './common/lists.css';
import { App } from './shell/App';
import { notify } from './state/app';

addEventListener('unhandledrejection', ({ reason }) =>
  notify(`That did not work: ${(reason as Error | undefined)?.message ?? 'unknown error'}`, { tone: 'bad' }),
);

createRoot(document.querySelector('#root')!).render(<App />);
