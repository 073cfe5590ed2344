// MCP clients cap a streamed result near 1 MiB, and base64 adds a third.
const TARGET_BYTES = 700_000;
// Below this a screenshot's text can no longer be read.
const SHORTEST_LONG_EDGE = 900;

/** Any picture that the browser can decode, as a PNG small enough for a host to receive. */
export async function toPng(file: Blob): Promise<Blob> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("This browser cannot read it as an image.");
  });
  try {
    let longEdge = Math.max(bitmap.width, bitmap.height);
    // A PNG that fits is drawn again too: its type is only a guess from the file's name.
    let png = await draw(bitmap, longEdge);
    while (png.size > TARGET_BYTES && longEdge > SHORTEST_LONG_EDGE) {
      const shrink = Math.min(0.9, Math.sqrt(TARGET_BYTES / png.size));
      longEdge = Math.max(SHORTEST_LONG_EDGE, Math.floor(longEdge * shrink));
      png = await draw(bitmap, longEdge);
    }
    return png;
  } finally {
    bitmap.close();
  }
}

function draw(bitmap: ImageBitmap, longEdge: number): Promise<Blob> {
  const scale = longEdge / Math.max(bitmap.width, bitmap.height);
  const scaled = (pixels: number) => Math.max(1, Math.round(pixels * scale));
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height));
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The image is too large for this browser.");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
