import "./hosts.css";
import { useLayoutEffect } from "preact/hooks";
import { Awaited } from "../kit/ui/Awaited";
import { listing } from "./administration";
import { useRefreshOnReturn } from "./fetched";
import { HostRow } from "./HostRow";
import { Section } from "./Section";

export function Hosts() {
  useLayoutEffect(listing.follow, []);
  useRefreshOnReturn(listing);
  const hosts = listing.latest.value?.hosts;

  return (
    <Section id="hosts">
      <p class="muted">
        The programs that may call Mousecat. Connect another with <code>mousecatd setup</code>.
      </p>
      {hosts && !listing.problem.value ? (
        <ul class="hosts">
          {hosts.map((host) => (
            <HostRow key={host.name} host={host} />
          ))}
        </ul>
      ) : (
        <Awaited reply={listing.reply} />
      )}
    </Section>
  );
}
