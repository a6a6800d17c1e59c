export function UsageTab() {
  return <p className="empty">Not built yet.</p>;
}
