import { createRoot } from 'react-dom/client';
// These come before the screens, whose own styles refine them.
import './common/theme.css';
import './common/controls.css';
import './common/lists.css';
import { isCancelled } from './common/use-worker';
import { App } from './shell/App';
import { notify } from './state/app';

addEventListener('unhandledrejection', (event) => {
  if (isCancelled(event.reason)) event.preventDefault();
  else notify(`That did not work: ${(event.reason as Error | undefined)?.message ?? 'unknown error'}`, { tone: 'bad' });
});

createRoot(document.querySelector('#root')!).render(<App />);
