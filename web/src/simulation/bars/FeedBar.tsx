import "./bars.css";
import { Pause, Play } from "lucide-preact";
import { isAvailable } from "../../kit/commands";
import { CommandButton } from "../../kit/ui/Button";
import { Segmented } from "../../kit/ui/Segmented";
import type { Commands } from "../commands";
import { StandingWord } from "../FeedList";
import { standingOf } from "../state/standing";
import type { Viewing } from "../state/viewing";

/** The feed's name and state, and the controls that act on the simulation itself. */
export function FeedBar({ viewing, commands }: { viewing: Viewing; commands: Commands }) {
  const feed = viewing.feed.value;
  const { explanation } = standingOf(feed);
  const run = [commands.pause, commands.resume].find(isAvailable);
  return (
    <div class="feed-bar">
      <h1 class="truncated" title={feed.label}>
        {feed.label}
      </h1>
      <p class="feed-state" role="status">
        <StandingWord feed={feed} /> {explanation}
      </p>
      <div class="feed-controls">
        <Speed viewing={viewing} />
        {run && (
          <CommandButton command={run}>
            {run === commands.pause ? <Pause /> : <Play />}
            {run === commands.pause ? "Pause simulation" : "Resume simulation"}
          </CommandButton>
        )}
        {isAvailable(commands.forget) && (
          <CommandButton command={commands.forget}>Remove feed</CommandButton>
        )}
      </div>
    </div>
  );
}

function Speed({ viewing: { remote, speed } }: { viewing: Viewing }) {
  const choices = remote.offered("speed")?.parameters.value?.choices;
  if (!choices) return null;
  return (
    <Segmented
      label="Simulation speed"
      options={choices.map((each) => [each, typeof each === "number" ? `${each}×` : each] as const)}
      chosen={speed.value}
      onChoose={(value) => remote.setSpeed(value)}
    />
  );
}
