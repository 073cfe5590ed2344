import type { CSSProperties } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../../kit/wire";
import type { Picture } from "../state/picture";
import { nameOf } from "../state/viewing";

interface CameraCanvasProps {
  picture: Picture;
  camera: Camera;
  style?: CSSProperties;
}

/** It holds the camera's own pixels. Scaling is left to the compositor. */
export function CameraCanvas({ picture, camera, style }: CameraCanvasProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => picture.paintOn(ref.current as HTMLCanvasElement, camera.id),
    [picture, camera.id],
  );
  return <canvas ref={ref} role="img" aria-label={`Picture of ${nameOf(camera)}`} style={style} />;
}
