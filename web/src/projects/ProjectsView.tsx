export function ProjectsView() {
  return null;
}
