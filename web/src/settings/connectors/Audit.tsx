import { useState } from "preact/hooks";
import { changesOrReconnections } from "../../kit/live";
import { Button } from "../../kit/ui/Button";
import { useReply } from "../../kit/use-reply";
import type { AuditPage } from "../../kit/wire";
import { listing } from "../administration";
import { Latest } from "../Latest";
import { Section } from "../Section";
import { AuditRow } from "./AuditRow";

const PAGE_ROWS = "10";
const auditChanges = changesOrReconnections("connector-audit");

interface Query {
  host?: string;
  upstream?: string;
}

export function Audit({ upstreams }: { upstreams: string[] }) {
  const [filters, setFilters] = useState<Query>({});
  const [cursors, setCursors] = useState<string[]>([]);
  const page = cursors.at(-1);
  const query = { ...filters, ...(page && { page }), limit: PAGE_ROWS };
  const reply = useReply<AuditPage>("/api/connectors/audit", query, auditChanges);
  const narrow = (change: Query) => {
    setFilters({ ...filters, ...change });
    setCursors([]);
  };
  const isFiltered = Boolean(filters.host || filters.upstream);
  const next = reply.isCurrent ? reply.value?.next : null;
  const hosts = listing.latest.value?.hosts.map(({ name }) => name) ?? [];

  return (
    <Section id="calls">
      <p class="muted">Every call to a connector or a web app, without its payload or result.</p>
      <div class="stack">
        {(isFiltered || page || Boolean(reply.value?.records.length)) && (
          <div class="button-row audit-controls">
            <Filter
              label="Host"
              all="All hosts"
              names={hosts}
              onPick={(host) => narrow({ host })}
            />
            <Filter
              label="Upstream"
              all="All upstreams"
              names={upstreams}
              onPick={(upstream) => narrow({ upstream })}
            />
            <span class="button-row">
              <Button disabled={!page} onPress={() => setCursors(cursors.slice(0, -1))}>
                Newer
              </Button>
              <Button disabled={!next} onPress={() => next && setCursors([...cursors, next])}>
                Older
              </Button>
            </span>
          </div>
        )}
        <Latest reply={reply}>
          {({ records }) =>
            records.length > 0 ? (
              <ul class="hosts audit">
                {records.map((record) => (
                  <AuditRow key={record.number} record={record} />
                ))}
              </ul>
            ) : (
              <div class="settings-none">
                {isFiltered || page ? "No call matches." : "No call has been forwarded yet."}
              </div>
            )
          }
        </Latest>
      </div>
    </Section>
  );
}

interface FilterProps {
  label: string;
  all: string;
  names: string[];
  onPick: (name: string) => void;
}

function Filter({ label, all, names, onPick }: FilterProps) {
  return (
    <select
      class="field"
      aria-label={label}
      onChange={(event) => onPick(event.currentTarget.value)}
    >
      <option value="">{all}</option>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
