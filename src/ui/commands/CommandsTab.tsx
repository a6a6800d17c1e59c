import { engine, useSession } from '../app/store';
import { CommandList } from './CommandList';

export function CommandsTab() {
  return <CommandList api={engine} revision={useSession().revision} />;
}
