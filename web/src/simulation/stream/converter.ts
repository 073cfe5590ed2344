/**
 * Turns decoded frames into something to paint. Without a GPU, copying a frame out as RGBA takes
 * a third of the time of drawing it, and drawing was the longest step from producer to canvas.
 */

/** Valid until the next one is delivered, if it is `ImageData`; otherwise only during the call. */
export type Drawable = ImageData | CanvasImageSource;

type Deliver = (image: Drawable) => void;

const RGBA = { format: "RGBA" } as const;

export class Converter {
  /** Two, so that the one on show is never the one being filled. */
  #buffers: (ImageData | undefined)[] = [];
  #waiting: { frame: VideoFrame; deliver: Deliver } | null = null;
  #isBusy = false;
  #isStopped = false;

  /** The caller keeps the frame. One that is still waiting when the next comes is skipped. */
  convert(frame: VideoFrame, deliver: Deliver): void {
    this.#waiting?.frame.close();
    this.#waiting = { frame: frame.clone(), deliver };
    if (!this.#isBusy) this.#work();
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #work(): Promise<void> {
    this.#isBusy = true;
    try {
      while (this.#waiting) {
        const { frame, deliver } = this.#waiting;
        this.#waiting = null;
        try {
          const image = await this.#copy(frame).catch(() => frame);
          if (!this.#isStopped) deliver(image);
        } finally {
          frame.close();
        }
      }
    } finally {
      this.#isBusy = false;
    }
  }

  async #copy(frame: VideoFrame): Promise<Drawable> {
    const { width = 0, height = 0 } = frame.visibleRect ?? {};
    // A frame in another format is on the GPU, where drawing is the faster way. A browser that
    // cannot convert ignores the option, which shows in the size.
    if (frame.format !== "I420" || frame.allocationSize(RGBA) !== width * height * 4) return frame;
    const [shown, spare] = this.#buffers;
    const fits = spare?.width === width && spare.height === height;
    const image = fits ? spare : new ImageData(width, height);
    await frame.copyTo(image.data, RGBA);
    this.#buffers = [image, shown];
    return image;
  }
}
