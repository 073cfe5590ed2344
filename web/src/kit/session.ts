import { signal } from "@preact/signals";
import { ApiError, messageOf, post, request, token } from "./api";
import { notify } from "./notices";

const INVITATION = "#invite=";

export const isSigningIn = signal(false);
export const signInProblem = signal<string | null>(null);

/** Call before the router starts, so that the secret never becomes a route or a history entry. */
export function acceptInvitations(): void {
  acceptInvitation();
  addEventListener("popstate", acceptInvitation);
  addEventListener("hashchange", acceptInvitation);
}

async function acceptInvitation(): Promise<void> {
  if (!location.hash.startsWith(INVITATION)) return;
  const invitation = location.hash.slice(INVITATION.length);
  history.replaceState(null, "", location.pathname);

  isSigningIn.value = true;
  try {
    token.value = (await post<{ token: string }>("/api/session", { invitation })).token;
    signInProblem.value = null;
  } catch (error) {
    const isSpent = error instanceof ApiError && error.status === 401;
    signInProblem.value = isSpent ? "That link has been used or has expired." : messageOf(error);
  } finally {
    isSigningIn.value = false;
  }
}

export async function signOut(): Promise<void> {
  try {
    await request("/api/session", { method: "DELETE" });
    signInProblem.value = null;
    token.value = null;
  } catch (error) {
    notify(`Not signed out. ${messageOf(error)}`);
  }
}
