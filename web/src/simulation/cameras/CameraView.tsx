import { LocateFixed, Maximize2, Minimize2, Pin } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { timeOfDay } from "../../kit/time";
import { IconButton } from "../../kit/ui/Button";
import { pinning } from "../commands";
import { extentOf, viewRatio } from "../state/framing";
import type { Lens } from "../state/lens";
import { stalenessOf } from "../state/standing";
import { nameOf, type Viewing } from "../state/viewing";
import { CameraCanvas } from "./CameraCanvas";
import { listenForGestures } from "./gestures";

interface CameraViewProps {
  viewing: Viewing;
  lens: Lens;
}

export function CameraView({ viewing, lens }: CameraViewProps) {
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => listenForGestures(surface.current as HTMLDivElement, lens), [lens]);

  const camera = lens.camera.value;
  const { zoom, x, y } = lens.browse.value;
  const extent = extentOf(camera, zoom);
  const isAmongOthers = viewing.cameras.value.length > 1 && !viewing.enlarged.value;
  const isSelected = isAmongOthers && viewing.selected.value?.id === camera.id;
  const select = () => viewing.select(camera);

  return (
    <figure
      class="camera"
      style={{ aspectRatio: String(viewRatio(camera)) }}
      aria-label={nameOf(camera)}
      aria-current={isSelected || undefined}
      onPointerDown={select}
      onFocusIn={select}
    >
      <div
        ref={surface}
        class="camera-surface"
        data-movable={lens.steers("pan") || extent.x > 1 || extent.y > 1 || undefined}
      >
        <CameraCanvas
          picture={viewing.player.picture}
          camera={camera}
          style={{
            width: `${extent.x * 100}%`,
            height: `${extent.y * 100}%`,
            translate: `${-x * 100}% ${-y * 100}%`,
          }}
        />
      </div>
      <div class="camera-tools">
        <Tools viewing={viewing} lens={lens} />
      </div>
      <div class="camera-notes">
        <Staleness viewing={viewing} />
        {lens.isBrowsed && (
          <button type="button" class="camera-chip camera-reset" onClick={() => lens.reset()}>
            {zoom.toFixed(1)}× · Reset
          </button>
        )}
      </div>
      <figcaption class="camera-chip truncated">{nameOf(camera)}</figcaption>
    </figure>
  );
}

function Tools({ viewing, lens }: CameraViewProps) {
  const camera = lens.camera.value;
  const name = nameOf(camera);
  const isEnlarged = viewing.enlarged.value !== undefined;
  const pin = () => {
    if (viewing.player.picture.frame) pinning.value = camera;
  };
  return (
    <>
      {lens.steers("auto") && (
        <IconButton
          icon={LocateFixed}
          label={`Hand ${name} back to the simulation`}
          onPress={() => lens.steering.handBack()}
        />
      )}
      <IconButton icon={Pin} label={`Pin ${name} to an answer`} onPress={pin} />
      {(viewing.cameras.value.length > 1 || isEnlarged) && (
        <IconButton
          icon={isEnlarged ? Minimize2 : Maximize2}
          label={isEnlarged ? "Show all cameras" : `Enlarge ${name}`}
          onPress={() => viewing.enlarge(isEnlarged ? null : camera)}
        />
      )}
    </>
  );
}

function Staleness({ viewing }: { viewing: Viewing }) {
  const staleness = stalenessOf(viewing);
  const frame = staleness && viewing.player.picture.readout.value;
  if (!frame) return null;
  return (
    <p class="camera-chip">
      <strong>{staleness}</strong> · captured {timeOfDay(frame.capturedAtUnixMs)}
    </p>
  );
}
