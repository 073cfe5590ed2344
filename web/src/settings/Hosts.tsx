import "./hosts.css";
import { useLayoutEffect } from "preact/hooks";
import { listing } from "./administration";
import { useRefreshOnReturn } from "./fetched";
import { HostRow } from "./HostRow";
import { Unfetched } from "./Unfetched";

export function Hosts() {
  useLayoutEffect(listing.follow, []);
  useRefreshOnReturn(listing);
  const hosts = listing.latest.value?.hosts;

  return (
    <section aria-labelledby="hosts">
      <h2 id="hosts">Hosts</h2>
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
        <Unfetched fetched={listing} />
      )}
    </section>
  );
}
