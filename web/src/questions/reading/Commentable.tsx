import "./comments.css";
import { MessageSquarePlus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCommands } from "../../kit/commands";
import { Keys } from "../../kit/ui/Keys";
import type { Comment } from "../../kit/wire";
import { changeDraft, draftOf, useDraftField } from "../state/drafts";
import { Composer } from "./Composer";
import { selectFirstLineInView } from "./line-cursor";
import { blockAt, offsetIn, type Passage, selectBlocks, selectedPassage } from "./passage";
import { useCommentMarks } from "./use-comment-marks";
import { useSelectedPassage } from "./use-selected-passage";

interface LayerProps {
  itemKey: string;
  /** Line numbers count in the item's own description, so shared context is only quoted. */
  isOwn: boolean;
  /** The description that the outline and the keys belong to. */
  isMain: boolean;
}

export function Commentable(
  props: LayerProps & { isEnabled: boolean; sent: Comment[]; children: ComponentChildren },
) {
  const { isEnabled, sent, children, ...layer } = props;
  return (
    <div class={layer.isMain ? "commentable main" : "commentable"}>
      {children}
      {isEnabled && <CommentLayer {...layer} />}
      {!isEnabled && layer.isOwn && <SentMarks comments={sent} />}
    </div>
  );
}

function SentMarks({ comments }: { comments: Comment[] }) {
  const layer = useRef<HTMLDivElement>(null);
  useCommentMarks(layer, comments);
  return <div ref={layer} />;
}

/** Lies over the description, which is therefore never drawn again for a comment. */
function CommentLayer({ itemKey, isOwn, isMain }: LayerProps) {
  const layer = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState<{ index: number; top: number } | null>(null);
  const [hovered, setHovered] = useState<{ block: HTMLElement; top: number } | null>(null);
  const comments = useDraftField(itemKey, "comments");

  const begin = useCallback(
    ({ quote, startLine, endLine, bottom }: Passage, text: string) => {
      const lines = isOwn ? { startLine, endLine } : { startLine: null, endLine: null };
      setOpen({ index: draftOf(itemKey)?.comments.length ?? 0, top: bottom });
      changeDraft(itemKey, (draft) => ({
        comments: [...draft.comments, { quote, text, ...lines }],
      }));
      getSelection()?.removeAllRanges();
    },
    [itemKey, isOwn],
  );
  const selected = useSelectedPassage(layer, begin);

  const beginOn = (block: HTMLElement) => {
    selectBlocks(block, block);
    const passage = layer.current?.parentElement && selectedPassage(layer.current.parentElement);
    if (passage) begin(passage, "");
  };

  useCommands(
    useMemo(() => {
      const run = () => {
        const root = layer.current?.parentElement;
        if (root) selectFirstLineInView(root);
      };
      return isMain ? [{ label: "Comment on a line", group: "Answer", keys: ["c"], run }] : [];
    }, [isMain]),
  );

  useLayoutEffect(() => {
    const root = layer.current?.parentElement;
    if (!root) return;
    const hover = ({ target }: PointerEvent) => {
      const block = blockAt(target);
      if (block) setHovered({ block, top: offsetIn(root, block.getBoundingClientRect().top) });
    };
    root.addEventListener("pointerover", hover);
    return () => root.removeEventListener("pointerover", hover);
  }, []);

  useCommentMarks(layer, isOwn ? comments : []);

  return (
    <div ref={layer}>
      {hovered && !open && !selected && (
        <button
          type="button"
          class="comment-on-line"
          style={{ top: `${hovered.top}px` }}
          aria-label="Comment on this line"
          tabIndex={-1}
          onClick={() => beginOn(hovered.block)}
        >
          <MessageSquarePlus />
        </button>
      )}
      {selected && !open && (
        <button
          type="button"
          class="button comment-on-selection"
          style={{ top: `${selected.bottom}px` }}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => begin(selected, "")}
        >
          <MessageSquarePlus /> Type to comment <Keys keys="ArrowUp ArrowDown Escape" />
        </button>
      )}
      {open && <Composer itemKey={itemKey} {...open} onClose={() => setOpen(null)} />}
    </div>
  );
}
