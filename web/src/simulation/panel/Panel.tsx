import "./panel.css";
import { isStandard } from "../state/remote";
import type { Viewing } from "../state/viewing";
import { CommandForm } from "./CommandForm";
import { Faults, FeedDetails } from "./FeedDetails";
import { Telemetry } from "./Telemetry";

export function Panel({ viewing }: { viewing: Viewing }) {
  const feed = viewing.feed.value;
  const own = viewing.remote.isOpen.value ? feed.commands.filter((each) => !isStandard(each)) : [];
  return (
    <section class="feed-panel" aria-label="About this feed">
      <Telemetry picture={viewing.player.picture} />
      {own.length > 0 && (
        <section aria-label="Commands">
          <h2 class="eyebrow">Commands</h2>
          {own.map((command) => (
            <CommandForm key={command.name} viewing={viewing} command={command} />
          ))}
        </section>
      )}
      <Faults feed={feed} />
      <FeedDetails viewing={viewing} />
    </section>
  );
}
