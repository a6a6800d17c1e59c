export function SlimTab() {
  return <p className="empty">Not built yet.</p>;
}
