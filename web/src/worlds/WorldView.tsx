import "./world.css";
import { useComputed } from "@preact/signals";
import { CircleAlert, Footprints, List, Map as MapIcon, Minus, Pin, Plus } from "lucide-preact";
import { useCallback, useMemo, useRef, useState } from "preact/hooks";
import { get } from "../kit/api";
import { type Command, useCommand, useCommands } from "../kit/commands";
import { hrefOf, route } from "../kit/router";
import { Awaited } from "../kit/ui/Awaited";
import { CommandIcon } from "../kit/ui/Button";
import { Loading, Placeholder } from "../kit/ui/Placeholder";
import { TitleBar } from "../kit/ui/TitleBar";
import { useLoaded } from "../kit/use-loaded";
import type { World } from "../kit/wire";
import { type Gate, Land } from "./land/land";
import { PinViewpoint, type Snapshot } from "./PinViewpoint";
import { Contents } from "./panel/Contents";
import { SourceRecord } from "./panel/SourceRecord";
import { Tour } from "./tour";
import { hrefOfViewpoint, useAddress } from "./use-address";
import { type Capture, Viewport } from "./Viewport";

const ROOM_FOR_CONTENTS = "(min-width: 1100px)";

/** For the sheet of keys only: `Controls` reads these while they are held. */
const HELD_KEYS: Command[] = [
  { label: "Walk", keys: ["w", "a", "s", "d"], keysLabel: "W A S D" },
  { label: "Turn", keys: ["ArrowLeft", "ArrowRight"], keysLabel: "← →" },
  { label: "Jump", keys: ["Space"] },
  { label: "Run", keys: ["Shift"] },
].map((named) => ({ ...named, group: "World", keyOnly: true, run: () => undefined }));

export function WorldView() {
  // The rest of the route changes with every step, and must not draw the page again.
  const project = useComputed(() => route.value[1] ?? "").value;
  const name = useComputed(() => route.value[2] ?? "").value;
  const load = useCallback(
    async () => new Tour(new Land(await get<World>("/api/worlds", { project, name }))),
    [project, name],
  );
  const tour = useLoaded(name ? load : null);
  if (tour.value) return <Visit tour={tour.value} project={project} name={name} />;
  if (name && !tour.problem) return <Loading />;
  return (
    <Placeholder icon={CircleAlert} title="This world could not be opened">
      {name ? <Awaited reply={tour} /> : <p>A world opens from its project's page.</p>}
      <a href={hrefOf("projects")}>All projects</a>
    </Placeholder>
  );
}

function Visit({ tour, project, name }: { tour: Tour; project: string; name: string }) {
  const { world, terrainLabel } = tour.land;
  const address = useMemo(() => ["worlds", project, name], [project, name]);
  const capture = useRef<Capture | null>(null);
  const stage = useRef<HTMLDivElement>(null);
  const [snapshot, setSnapshot] = useState<Snapshot | null>(null);
  const [showsContents, setShowsContents] = useState(() => matchMedia(ROOM_FOR_CONTENTS).matches);
  useAddress(address, tour);
  useCommands(HELD_KEYS);

  const takeSnapshot = async () => {
    const href = hrefOfViewpoint(address, tour);
    const png = await capture.current?.();
    const named = { world: world.identity.displayName, place: tour.place.peek() };
    const details = { ...named, terrain: terrainLabel, sha256: world.sha256 };
    if (png) setSnapshot({ png, href, details });
  };
  const command = (label: string, key: string, run: () => void) =>
    ({ label, group: "World", keys: [key], run }) satisfies Command;
  const isOverview = tour.range.value !== null;
  const overview = useCommand(
    command(isOverview ? "Leave the overview" : "Overview", "o", () => tour.toggleOverview()),
  );
  const pin = useCommand(command("Pin the picture to an answer", "p", takeSnapshot));
  const contents = useCommand(command("Contents", "l", () => setShowsContents(!showsContents)));
  const zoom = (label: string, key: string, factor: number) => ({
    ...command(label, key, () => tour.zoom(factor)),
    repeats: true,
  });
  const zoomIn = useCommand(zoom("Zoom the overview in", "Plus", 0.8));
  const zoomOut = useCommand(zoom("Zoom the overview out", "-", 1.25));

  const selected = tour.selected.value;
  const resumeWalking = () => stage.current?.querySelector("canvas")?.focus();
  const goToSelected = () => {
    if (selected) tour.standBefore(selected);
    resumeWalking();
  };
  const goToGate = ({ space, x, z }: Gate) => {
    tour.goTo({ ...tour.viewpoint, spaceId: space.id, x, y: -Infinity, z, range: null });
    resumeWalking();
  };

  return (
    <div class="world">
      <TitleBar
        up={{ href: hrefOf("projects", "surface", project), label: project }}
        title={world.identity.displayName}
        tools={
          <>
            <CommandIcon command={overview} icon={isOverview ? Footprints : MapIcon} />
            <CommandIcon command={pin} icon={Pin} />
            <CommandIcon command={contents} icon={List} />
          </>
        }
      >
        <span class="badge" title={world.identity.sourceLabel}>
          {terrainLabel}
        </span>
      </TitleBar>
      <div ref={stage} class="world-stage">
        <Viewport tour={tour} capture={capture} />
        {isOverview && (
          <div class="world-zoom">
            <CommandIcon command={zoomIn} icon={Plus} />
            <CommandIcon command={zoomOut} icon={Minus} />
          </div>
        )}
        {selected?.placement && (
          <SourceRecord
            placement={selected.placement}
            onGo={goToSelected}
            onClose={() => tour.select(null)}
          />
        )}
      </div>
      {showsContents && <Contents tour={tour} onGo={goToGate} />}
      {snapshot && <PinViewpoint snapshot={snapshot} onClose={() => setSnapshot(null)} />}
    </div>
  );
}
