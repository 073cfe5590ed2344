export function ExportRulings(_: { project: string }) {
  return null;
}
