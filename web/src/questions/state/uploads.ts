import { messageOf, request } from "../../kit/api";
import { toPng } from "../../kit/images/png";
import { SignalMap } from "../../kit/signal-map";
import type { Image } from "../../kit/wire";
import { changeDraft, failures } from "./drafts";

/** The uploads under way for each item. Each tells whether it succeeded. */
export const uploads = new SignalMap<Promise<boolean>[]>();

export function attachImages(key: string, files: Iterable<File>): void {
  for (const file of files) {
    const upload: Promise<boolean> = attach(key, file).finally(() => {
      const others = uploads.peek(key)?.filter((other) => other !== upload);
      uploads.set(key, others?.length ? others : undefined);
    });
    uploads.set(key, [...(uploads.peek(key) ?? []), upload]);
  }
}

/** False if one failed: an answer must not leave without an image that it was meant to have. */
export async function finishUploads(key: string): Promise<boolean> {
  for (let running = uploads.peek(key); running; running = uploads.peek(key)) {
    if ((await Promise.all(running)).includes(false)) return false;
  }
  return true;
}

async function attach(key: string, file: File): Promise<boolean> {
  try {
    const response = await request(`/api/attachments?${new URLSearchParams({ item: key })}`, {
      method: "POST",
      headers: { "Content-Type": "image/png" },
      body: await toPng(file),
    });
    const { sha256, width, height, size }: Image = await response.json();
    // Browsers call every pasted screenshot image.png.
    const name = file.name === "image.png" ? null : file.name;
    const earlierFailure = failures.peek(key);
    changeDraft(key, ({ images }) => ({
      images: [
        ...images.filter((image) => image.sha256 !== sha256),
        { sha256, width, height, size, name },
      ],
    }));
    failures.set(key, earlierFailure);
    return true;
  } catch (error) {
    failures.set(key, `${file.name} was not attached. ${messageOf(error)}`);
    return false;
  }
}
