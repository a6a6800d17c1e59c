import { useEffect } from 'react';
import { Conversation } from '../conversation/Conversation';
import { Header } from '../header/Header';
import { useShortcuts } from '../palette/actions';
import { Start } from '../start/Start';
import { Tools } from '../tools/Tools';
import './app.css';
import { LeftPane } from './LeftPane';
import { NoticeBar } from './NoticeBar';
import { hasUnsavedWork, useApp } from './store';

function useLeaveWarning(): void {
  useEffect(() => {
    const warn = (event: Event): void => (hasUnsavedWork() ? event.preventDefault() : undefined);
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);
}

export function App() {
  const openingId = useApp(({ opened }) => opened?.id);
  const dialog = useApp((state) => state.dialog);
  const pane = useApp((state) => state.pane);
  useLeaveWarning();
  useShortcuts();
  return (
    <div className="app">
      <Header />
      <NoticeBar />
      {openingId === undefined ? (
        <Start />
      ) : (
        <div key={openingId} className="panes" data-pane={pane}>
          <LeftPane />
          <Conversation />
          <Tools />
        </div>
      )}
      {dialog}
    </div>
  );
}
