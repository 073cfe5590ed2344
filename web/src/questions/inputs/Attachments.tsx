import { ImagePlus, LoaderCircle } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { Gallery } from "../../kit/images/Gallery";
import { isDialogOpen } from "../../kit/keys";
import { counted } from "../../kit/text";
import { CommandButton } from "../../kit/ui/Button";
import type { Image } from "../../kit/wire";
import { changeDraft, useDraftField } from "../state/drafts";
import { attachImages, uploads } from "../state/uploads";

/** Takes images that are pasted or dropped anywhere on the page, or picked. */
export function AttachButton({ itemKey }: { itemKey: string }) {
  const picker = useRef<HTMLInputElement>(null);
  const attach = useCommand({
    label: "Attach an image",
    group: "Answer",
    keys: ["i"],
    run: () => picker.current?.click(),
  });
  useLayoutEffect(() => acceptImages(itemKey), [itemKey]);

  return (
    <>
      <CommandButton command={attach} tone="quiet">
        <ImagePlus /> Image
      </CommandButton>
      <input
        ref={picker}
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          attachImages(itemKey, currentTarget.files ?? []);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

function acceptImages(key: string): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const take = (event: Event, data: DataTransfer | null) => {
    if (!data?.files.length || isDialogOpen()) return;
    // Text copied from an office program comes with a picture of itself.
    if (data.types.includes("text/rtf")) return;
    event.preventDefault();
    attachImages(key, data.files);
  };
  const allowDrop = (event: DragEvent) =>
    event.dataTransfer?.types.includes("Files") && event.preventDefault();

  addEventListener("paste", (event) => take(event, event.clipboardData), options);
  addEventListener("drop", (event) => take(event, event.dataTransfer), options);
  addEventListener("dragover", allowDrop, options);
  return () => listening.abort();
}

export function Attachments({ itemKey }: { itemKey: string }) {
  const running = uploads.get(itemKey)?.length;
  const remove = ({ sha256 }: Image) =>
    changeDraft(itemKey, ({ images }) => ({
      images: images.filter((image) => image.sha256 !== sha256),
    }));

  return (
    <>
      <Gallery images={useDraftField(itemKey, "images")} onRemove={remove} small />
      {running && (
        <p class="muted" role="status">
          <LoaderCircle class="spinner" /> Attaching {counted(running, "image")}…
        </p>
      )}
    </>
  );
}
