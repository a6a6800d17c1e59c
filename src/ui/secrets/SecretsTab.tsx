export function SecretsTab() {
  return <p className="empty">Not built yet.</p>;
}
