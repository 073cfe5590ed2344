import "./connectors.css";
import { changesOrReconnections } from "../../kit/live";
import { useReply } from "../../kit/use-reply";
import type { ConnectorListing } from "../../kit/wire";
import { Latest } from "../Latest";
import { Section } from "../Section";
import { Audit } from "./Audit";
import { ConnectorRow } from "./ConnectorRow";

const healthChanges = changesOrReconnections("connectors");

export function Connectors() {
  const reply = useReply<ConnectorListing>("/api/connectors", {}, healthChanges);
  return (
    <>
      <Section id="connectors">
        <p class="muted">The tools that hosts can reach through Mousecat, if you let them.</p>
        <Latest reply={reply}>{(listing) => <Rows {...listing} />}</Latest>
      </Section>
      <Audit upstreams={reply.value?.connectors.map(({ name }) => name) ?? []} />
    </>
  );
}

function Rows({ connectors }: ConnectorListing) {
  if (connectors.length === 0) {
    return (
      <div class="settings-none">
        None is configured. Add one under <code>[connectors.NAME]</code> in <code>config.toml</code>
        , and restart Mousecat.
      </div>
    );
  }
  return (
    <ul class="hosts">
      {connectors.map((connector) => (
        <ConnectorRow key={connector.name} connector={connector} />
      ))}
    </ul>
  );
}
