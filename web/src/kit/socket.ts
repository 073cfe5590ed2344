/** A WebSocket to the daemon that signs in, and comes back after every interruption. */

import { batch, signal } from "@preact/signals";
import { dropToken, token } from "./api";

const SIGNED_OUT = 4401;
// The daemon sends a heartbeat every 15 s.
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2_000;

interface Handlers {
  /** Sent with the credential, as the first message. */
  greeting?: () => object;
  onOpen?: () => void;
  onMessage: (data: string | ArrayBuffer) => void;
  onLost?: () => void;
  /** The credential changed, so nothing that came before can be resumed. */
  onReset: (isSignedIn: boolean) => void;
}

export class KeptSocket {
  readonly state = signal<"connecting" | "live" | "lost">("connecting");
  #socket: WebSocket | null = null;
  #retryMs = FIRST_RETRY_MS;
  /** While connected, the deadline for the next message; otherwise, the next attempt. */
  #timer: number | undefined;

  constructor(
    private readonly path: string,
    private readonly handlers: Handlers,
  ) {}

  keepOpen(): void {
    token.subscribe((bearer) => {
      this.#disconnect();
      this.state.value = "connecting";
      this.handlers.onReset(bearer !== null);
      this.reconnect();
    });
    addEventListener("focus", this.reconnect);
    addEventListener("online", this.reconnect);
  }

  /** An open socket proves little: its owner says when the daemon has answered. */
  markLive(): void {
    this.#retryMs = FIRST_RETRY_MS;
    this.state.value = "live";
  }

  /** Dropped unless the socket is open. */
  send(text: string): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  readonly reconnect = (): void => {
    const bearer = token.peek();
    if (this.#socket || !bearer) return;
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.#socket = socket;
    this.#schedule(this.#lose, SILENCE_MS);

    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(JSON.stringify({ token: bearer, ...this.handlers.greeting?.() }));
      this.handlers.onOpen?.();
    };
    socket.onclose = (event) => (event.code === SIGNED_OUT ? dropToken(bearer) : this.#lose());
    socket.onmessage = (event) => {
      this.#schedule(this.#lose, SILENCE_MS);
      this.handlers.onMessage(event.data);
    };
  };

  readonly #lose = (): void => {
    this.#disconnect();
    batch(() => {
      this.state.value = "lost";
      this.handlers.onLost?.();
    });
    this.#schedule(this.reconnect, this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
  };

  #disconnect(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    this.#socket = null;
  }

  #schedule(action: () => void, delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}
