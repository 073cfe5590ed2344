// Runs in the page before its own scripts, and notes when each frame's pixels are on the canvases.

const CAMERAS = 4;
const BITS = 16;
const CELL = 16;

/** By the number that the frame carries in its pixels, on the system's clock. */
globalThis.paintedAt = {};

let drawn = [];

// A draw is only recorded until something needs its pixels, so each canvas is read back.
function readBack() {
  const [strip] = drawn.map((context) => context.getImageData(0, CELL / 2, BITS * CELL, 1).data);
  const now = performance.timeOrigin + performance.now();
  let number = 0;
  for (let bit = 0; bit < BITS; bit++) {
    if (strip[(bit * CELL + CELL / 2) * 4] > 127) number |= 1 << bit;
  }
  if (drawn.length === CAMERAS) paintedAt[number] ??= now;
  drawn = [];
}

for (const name of ["drawImage", "putImageData"]) {
  const draw = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...parts) {
    draw.apply(this, parts);
    if (drawn.push(this) === 1) queueMicrotask(readBack);
  };
}

// With `directUrl` set, the page's frames come from there instead of from the daemon.
globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super((url.endsWith("/api/feeds/watch") && globalThis.directUrl) || url);
  }
};
