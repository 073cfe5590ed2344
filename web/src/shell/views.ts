/** Every view of the page. A new one needs only an entry here. */

import { computed, type ReadonlySignal } from "@preact/signals";
import { type LucideIcon, Settings } from "lucide-preact";
import type { ComponentType } from "preact";
import { ACTIVITY_KEYS } from "../activity/ActivityLink";
import { route } from "../kit/router";
import { ActivityView, QuestionsView } from "../questions/QuestionsView";
import { Search } from "../questions/Search";
import { pendingCount } from "../questions/state/wall";
import { lazy } from "./lazy";

export interface View {
  /** The first segments of the routes that it shows. Its link goes to the first. */
  paths: [string, ...string[]];
  name: string;
  /** Stands in for the name on a narrow screen. */
  shortName?: string;
  /** One without them is reached only by a link. */
  keys?: string;
  Page: ComponentType;
  /** Its controls in the header. */
  Tools?: ComponentType;
  count?: ReadonlySignal<number>;
  /** With an icon, its link sits at the far end of the header. */
  icon?: LucideIcon;
  /** It has no link in the header, where the link of this view stands for it. */
  partOf?: View;
}

const questions: View = {
  paths: ["questions", "approvals"],
  name: "Questions",
  keys: "g q",
  Page: QuestionsView,
  Tools: Search,
  count: pendingCount,
};

const projects: View = {
  paths: ["projects"],
  name: "Projects",
  keys: "g p",
  Page: lazy(async () => (await import("../projects/ProjectsView")).ProjectsView),
};

export const VIEWS: View[] = [
  questions,
  {
    paths: ["activity"],
    name: "Activity",
    keys: ACTIVITY_KEYS,
    Page: ActivityView,
    Tools: Search,
    partOf: questions,
  },
  {
    paths: ["answered"],
    name: "Recently answered",
    shortName: "Answered",
    keys: "g a",
    Page: QuestionsView,
    Tools: Search,
  },
  projects,
  {
    paths: ["worlds"],
    name: "World",
    Page: lazy(async () => (await import("../worlds/WorldView")).WorldView),
    partOf: projects,
  },
  {
    paths: ["history"],
    name: "History",
    keys: "g h",
    Page: lazy(async () => (await import("../history/HistoryView")).HistoryView),
  },
  {
    paths: ["bulletin"],
    name: "Bulletin",
    keys: "g b",
    Page: lazy(async () => (await import("../bulletin/BulletinView")).BulletinView),
  },
  {
    paths: ["graphs"],
    name: "Graphs",
    keys: "g r",
    Page: lazy(async () => (await import("../graphs/GraphsView")).GraphsView),
  },
  {
    paths: ["simulation"],
    name: "Simulation",
    keys: "g v",
    Page: lazy(async () => (await import("../simulation/SimulationView")).SimulationView),
  },
  {
    paths: ["settings"],
    name: "Settings",
    keys: "g s",
    Page: lazy(async () => (await import("../settings/SettingsView")).SettingsView),
    icon: Settings,
  },
];

export const currentView = computed(
  () => VIEWS.find(({ paths }) => paths.includes(route.value[0] ?? "")) ?? questions,
);

/** The view whose link is marked as current. */
export const linkedView = computed(() => currentView.value.partOf ?? currentView.value);
