import type { ComponentType } from 'react';
import { groupBy } from '../../core/common/collections';
import type { Sentence } from '../../core/common/sentences';
import type { Limits } from '../../core/conversation/about';
import { ChangesTab } from '../changes/ChangesTab';
import { CommandsTab } from '../commands/CommandList';
import { Buttons } from '../common/actions';
import { ShellCommands } from '../common/Copy';
import { Icon } from '../common/Icon';
import { Tabs } from '../common/Tabs';
import { DoctorTab } from '../doctor/DoctorTab';
import { FilesTab } from '../files/FilesTab';
import { OverviewTab } from '../overview/OverviewTab';
import { ResumeTab } from '../resume/ResumeTab';
import { SecretsTab } from '../secrets/SecretsTab';
import { SlimTab } from '../slim/SlimTab';
import { showTab, useApp, useSession, type TabName } from '../state/app';
import { CONTINUE } from '../steer/new-sessions';
import { UsageTab } from '../usage/UsageTab';
import { isPhone, Splitter, useIsOpen } from './panes';

/** In the order in which they stand, which is that of their number keys, from 0. */
const TABS: Record<TabName, [job: string, Tab: ComponentType, needs?: ['canCheck' | 'canEdit', keyof Limits]]> = {
  Overview: ['Read', OverviewTab],
  Files: ['Read', FilesTab],
  Commands: ['Read', CommandsTab],
  Usage: ['Read', UsageTab],
  Doctor: ['Repair', DoctorTab, ['canCheck', 'check']],
  Resume: ['Repair', ResumeTab, ['canCheck', 'check']],
  Slim: ['Change', SlimTab, ['canEdit', 'edit']],
  Changes: ['Change', ChangesTab],
  Secrets: ['Share', SecretsTab],
};

export const TAB_NAMES = Object.keys(TABS) as TabName[];

// A session opens on Overview, and gives way to Doctor if its verdict calls for that. A phone shows only the
// conversation until then.
useApp.subscribe(({ opened, session, tab }, before) => {
  const isNew = opened !== before.opened;
  const isJudged = session?.problems !== undefined && (isNew || before.session?.problems === undefined);
  if (isJudged && (session.problems! > 0 || !session.hasConversation) && (isNew || tab === 'Overview'))
    useApp.setState({ tab: 'Doctor', ...(isPhone() && { pane: 'right' }) });
  else if (isNew) useApp.setState({ tab: 'Overview', ...(isPhone() && { pane: 'none' }) });
});

/** The tabs stand in the header, so that they have its whole width and stay in reach while the pane is closed. */
export function ToolTabs() {
  const { problems, changedLines } = useSession();
  const tab = useApp((state) => state.tab);
  const picture = (name: TabName) => (
    <>
      <Icon name={name} />
      {name === 'Doctor' && !!problems && <span className="dot bad" />}
      {name === 'Changes' && changedLines > 0 && <span className="dot" />}
    </>
  );
  return (
    <Tabs
      label="Tools"
      names={TAB_NAMES}
      groups={[...groupBy(TAB_NAMES, (name) => TABS[name][0])]}
      current={tab}
      isClosed={!useIsOpen('right')}
      onChange={showTab}
      picture={picture}
    />
  );
}

/** Stands for a tool that this session's agent rules out: says why, and what can be done instead. */
function InsteadTab({ why }: { why: Sentence }) {
  const { abilities, ownCommands = [] } = useSession().about;
  return (
    <div className="padded stack scrolls">
      <h2>A {abilities.agent} session</h2>
      <p>{why.text}</p>
      <Buttons actions={[abilities.canConvert && { ...CONTINUE, look: 'primary' }]} />
      <hr />
      {!abilities.canSaveInPlace && <p className="muted">{abilities.whyNot.saveInPlace.text}</p>}
      {ownCommands.length > 0 && <ShellCommands steps={ownCommands} />}
    </div>
  );
}

export function Tools() {
  const { problems, about } = useSession();
  const tab = useApp((state) => state.tab);
  const [, Tab, [ability, why] = []] = TABS[tab];
  return (
    <aside className="tools column" aria-label="Tools">
      <div className="column grows" role="tabpanel" aria-label={tab}>
        {problems === undefined ? (
          <p className="empty">The tools start once the whole file is read.</p>
        ) : ability && !about.abilities[ability] ? (
          <InsteadTab why={about.abilities.whyNot[why!]} />
        ) : (
          <Tab />
        )}
      </div>
      <Splitter side="right" label="Width of the tools" />
    </aside>
  );
}
