export function CanvasPage({ groupId }: { groupId: string; select?: string }) {
  return <main data-group={groupId} />;
}
