import { remembered } from "./storage";

export const THEMES = [
  { id: "manuscript", name: "Manuscript", description: "Warm charcoal, cream and brass" },
  { id: "bw", name: "B&W", description: "True black and silver" },
  { id: "light", name: "Light", description: "Paper and ink" },
] as const;

export const theme = remembered<(typeof THEMES)[number]["id"]>("theme", "manuscript");

export function applyTheme(): void {
  theme.subscribe((id) => {
    document.documentElement.dataset.theme = id;
  });
}
