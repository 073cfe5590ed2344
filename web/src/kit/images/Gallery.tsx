import "./gallery.css";
import { ImageOff, X } from "lucide-preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { request } from "../api";
import { Provenance, tell } from "../origins/Provenance";
import { IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useLoaded } from "../use-loaded";
import type { Image } from "../wire";

interface GalleryProps {
  images: Image[];
  small?: boolean;
  onRemove?: (image: Image) => void;
}

export function Gallery({ images, small, onRemove }: GalleryProps) {
  if (images.length === 0) return null;
  return (
    <ul class={small ? "gallery small" : "gallery"}>
      {images.map((image, index) => {
        const { origin, sha256 } = image;
        const source = origin && tell(origin).source;
        const name = image.name ?? source ?? `Image ${index + 1}`;
        const hasCaption = !small && image.name && image.name !== source;
        return (
          <li key={sha256}>
            <Picture image={image} name={name} />
            {hasCaption && <span class="gallery-caption">{image.name}</span>}
            {origin && <Provenance origin={origin} sha256={sha256} />}
            {onRemove && (
              <IconButton icon={X} label={`Remove ${name}`} onPress={() => onRemove(image)} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** An attachment needs the bearer header, which an `img` cannot send. */
function useBlobUrl(sha256: string) {
  const load = useCallback(async () => {
    const response = await request(`/api/attachments/${sha256}`);
    return URL.createObjectURL(await response.blob());
  }, [sha256]);
  const { value: url, error } = useLoaded(load);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return { url, error };
}

function Picture({ image, name }: { image: Image; name: string }) {
  const { url, error } = useBlobUrl(image.sha256);
  const [isEnlarged, setEnlarged] = useState(false);

  if (error) {
    return (
      <span class="picture missing">
        <ImageOff /> {name} could not be loaded
      </span>
    );
  }
  // The box has its final size before the pixels come, so that nothing below it jumps.
  const box = { "--width": `${image.width}px`, "--ratio": image.width / image.height };
  return (
    <>
      <button
        type="button"
        class="picture"
        style={box}
        aria-label={`Enlarge ${name}`}
        onClick={() => setEnlarged(true)}
      >
        {url && <img src={url} alt={name} />}
      </button>
      {isEnlarged && (
        <Dialog title={name} kind="picture" onClose={() => setEnlarged(false)}>
          <img class="enlarged" src={url} alt={name} />
          {image.origin && <Provenance origin={image.origin} sha256={image.sha256} />}
        </Dialog>
      )}
    </>
  );
}
