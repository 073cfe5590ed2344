import { batch, type Signal, signal } from "@preact/signals";

/** A map whose readers depend on one key, so that a change wakes only those who care. */
export class SignalMap<Value> {
  readonly #values = new Map<string, Value>();
  readonly #watched = new Map<string, Signal<Value | undefined>>();
  readonly #version = signal(0);

  get(key: string): Value | undefined {
    let cell = this.#watched.get(key);
    if (!cell) {
      cell = signal(this.#values.get(key));
      this.#watched.set(key, cell);
    }
    return cell.value;
  }

  /** Reads without depending on the key. */
  peek(key: string): Value | undefined {
    return this.#values.get(key);
  }

  /** Depends on every key. */
  keys(): string[] {
    void this.#version.value;
    return [...this.#values.keys()];
  }

  /** Depends on every key. */
  values(): Value[] {
    void this.#version.value;
    return [...this.#values.values()];
  }

  /** Undefined removes the key. */
  set(key: string, value: Value | undefined): void {
    if (this.#values.get(key) === value) return;
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, value);
    batch(() => {
      const cell = this.#watched.get(key);
      if (cell) cell.value = value;
      this.#version.value = this.#version.peek() + 1;
    });
  }

  delete(key: string): void {
    this.set(key, undefined);
  }
}
