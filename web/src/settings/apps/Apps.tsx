import "./apps.css";
import { changesOrReconnections } from "../../kit/live";
import { useReply } from "../../kit/use-reply";
import type { AppListing } from "../../kit/wire";
import { Latest } from "../Latest";
import { Section } from "../Section";
import { APPS_PATH } from "./commands";
import { AllowOrigin, OriginRow } from "./Origins";
import { PairingRow } from "./PairingRow";

const appChanges = changesOrReconnections("apps", "app-origins");

export function Apps() {
  const reply = useReply<AppListing>(APPS_PATH, {}, appChanges);
  return (
    <Section id="apps">
      <p class="muted">
        A host can pair with a tab from an origin that you allow here. You approve its scopes each
        time.
      </p>
      <Latest reply={reply}>{(listing) => <Listing {...listing} />}</Latest>
    </Section>
  );
}

function Listing({ origins, pairings }: AppListing) {
  return (
    <>
      <AllowOrigin />
      {origins.length === 0 ? (
        <div class="settings-none">No origin is allowed, so no web app can pair.</div>
      ) : (
        <ul class="hosts" aria-label="Allowed origins">
          {origins.map((allowed) => (
            <OriginRow key={allowed.origin} {...allowed}>
              {pairings
                .filter(({ origin }) => origin === allowed.origin)
                .map((pairing) => (
                  <PairingRow key={pairing.id} pairing={pairing} />
                ))}
            </OriginRow>
          ))}
        </ul>
      )}
    </>
  );
}
