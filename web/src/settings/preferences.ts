/** The operator's choices about notifications. They are the daemon's, so every browser shares them. */

import { computed, signal } from "@preact/signals";
import { get, messageOf, post } from "../kit/api";
import type { Command } from "../kit/commands";
import { notify } from "../kit/notices";
import { hrefOf } from "../kit/router";
import type { NotificationStatus, Preferences } from "../kit/wire";
import { Fetched } from "./fetched";

const PATH = "/api/notifications";

export const notifications = new Fetched(() => get<NotificationStatus>(PATH, {}));

const unsaved = signal<Partial<Preferences>[]>([]);
let saving = Promise.resolve();

/** With the changes that are still on their way, so that a checkbox does not spring back. */
export const preferences = computed((): Preferences | null => {
  const saved = notifications.latest.value?.preferences;
  return saved ? Object.assign({}, saved, ...unsaved.value) : null;
});

export function prefer(change: Partial<Preferences>): void {
  unsaved.value = [...unsaved.value, change];
  // One at a time, so that the last click wins.
  saving = saving.then(async () => {
    try {
      await post(PATH, change);
      await notifications.refresh();
    } catch (error) {
      notify(`The setting was not saved. ${messageOf(error)}`);
    }
    unsaved.value = unsaved.value.slice(1);
  });
}

export const test = signal<"unsent" | "sending" | "sent" | "failed">("unsent");

export async function sendTest(): Promise<void> {
  test.value = "sending";
  try {
    const { problem } = await post<NotificationStatus>(`${PATH}/test`, {});
    await notifications.refresh();
    test.value = problem ? "failed" : "sent";
  } catch (error) {
    test.value = "unsent";
    notify(`The test was not sent. ${messageOf(error)}`);
  }
}

function setting(label: string, name: keyof Preferences, value: boolean): Command {
  return {
    label,
    group: "Anywhere",
    available: () => preferences.value?.[name] === !value,
    run: () => prefer({ [name]: value }),
  };
}

export const unmute = setting("Unmute notifications", "muted", false);

export const NOTIFICATION_COMMANDS: Command[] = [
  setting("Mute notifications", "muted", true),
  unmute,
  setting("Turn notification sound on", "sound", true),
  setting("Turn notification sound off", "sound", false),
  {
    label: "Send a test notification",
    group: "Anywhere",
    available: () => test.value !== "sending",
    run: async () => {
      await sendTest();
      if (test.value === "failed") notify("The test could not be shown.", hrefOf("settings"));
    },
  },
];
