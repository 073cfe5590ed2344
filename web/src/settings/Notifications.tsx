import { useEffect } from "preact/hooks";
import { Awaited } from "../kit/ui/Awaited";
import { Button } from "../kit/ui/Button";
import { Callout } from "../kit/ui/Callout";
import type { Preferences } from "../kit/wire";
import { useRefreshOnReturn } from "./fetched";
import { notifications, prefer, preferences, sendTest, test } from "./preferences";
import { Section } from "./Section";

const TEST_OUTCOMES = {
  unsent: "",
  sending: "Sending…",
  sent: "Sent. If nothing appeared, check Do Not Disturb.",
  failed: "It could not be shown.",
};

export function Notifications() {
  useRefreshOnReturn(notifications);
  useEffect(() => {
    notifications.refresh();
    return () => {
      test.value = "unsent";
    };
  }, []);
  const status = notifications.latest.value;

  return (
    <Section id="notifications">
      <p class="muted">
        Your desktop tells you of a question or an approval that arrives while no Mousecat tab is in
        front. Sensitive text and commands are never shown.
      </p>
      {status ? (
        <div class="preferences">
          <Preference name="muted" label="Mute" effect="Questions still arrive on the wall." />
          <Preference name="sound" label="Play a sound" effect="Your desktop's own alert." />
          <div class="button-row">
            <Button onPress={sendTest} disabled={test.value === "sending"}>
              Send a test
            </Button>
            <span class="muted" role="status">
              {TEST_OUTCOMES[test.value]}
            </span>
          </div>
          {status.problem && (
            <Callout tone="problem">
              <strong>Notifications are not getting through.</strong>
              <div>{status.problem}</div>
            </Callout>
          )}
        </div>
      ) : (
        <Awaited reply={notifications.reply} />
      )}
    </Section>
  );
}

interface PreferenceProps {
  name: keyof Preferences;
  label: string;
  effect: string;
}

function Preference({ name, label, effect }: PreferenceProps) {
  return (
    <label class="setting-choice">
      <input
        type="checkbox"
        checked={preferences.value?.[name]}
        onChange={(event) => prefer({ [name]: event.currentTarget.checked })}
      />
      <span>
        <strong>{label}</strong>
        <span class="muted">{effect}</span>
      </span>
    </label>
  );
}
