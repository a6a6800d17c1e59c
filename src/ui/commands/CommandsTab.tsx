export function CommandsTab() {
  return <p className="empty">Not built yet.</p>;
}
