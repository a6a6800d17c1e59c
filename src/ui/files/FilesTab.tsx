export function FilesTab() {
  return <p className="empty">Not built yet.</p>;
}
