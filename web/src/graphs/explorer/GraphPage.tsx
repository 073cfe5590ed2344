import "./explorer.css";
import { CircleAlert, FileWarning } from "lucide-preact";
import { useCommand } from "../../kit/commands";
import { navigate } from "../../kit/router";
import { Awaited } from "../../kit/ui/Awaited";
import { Callout } from "../../kit/ui/Callout";
import { Loading, Placeholder } from "../../kit/ui/Placeholder";
import { Fault } from "../Fault";
import { type Address, SELECTOR_HREF } from "../state/address";
import { useGraph } from "../state/use-graph";
import { Explorer } from "./Explorer";

export function GraphPage({ address, nodeId }: { address: Address; nodeId: string | null }) {
  const { card, graph } = useGraph(address);
  useCommand({
    label: "All graphs",
    group: "Graphs",
    keys: ["u"],
    run: () => navigate(SELECTOR_HREF),
  });

  if (card.value && graph.value) {
    return (
      <Explorer
        address={address}
        card={card.value}
        graph={graph.value}
        nodeId={nodeId}
        problem={card.problem ?? graph.problem}
      />
    );
  }
  if (card.value?.fault && !card.value.version) {
    return (
      <Placeholder icon={FileWarning} title={`${card.value.label} cannot be drawn`}>
        <Callout tone="problem">
          <Fault fault={card.value.fault} />
        </Callout>
        <p>
          It appears here as soon as <code>{card.value.path}</code> is a valid graph.
        </p>
        <a href={SELECTOR_HREF}>All graphs</a>
      </Placeholder>
    );
  }
  const failed = [card, graph].find(({ problem }) => problem);
  if (!failed) return <Loading />;
  return (
    <Placeholder icon={CircleAlert} title="This graph could not be opened">
      <Awaited reply={failed} />
      <a href={SELECTOR_HREF}>All graphs</a>
    </Placeholder>
  );
}
