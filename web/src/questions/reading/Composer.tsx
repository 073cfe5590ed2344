import { useLayoutEffect, useRef } from "preact/hooks";
import { chordOf } from "../../kit/keys";
import { Keys } from "../../kit/ui/Keys";
import { changeDraft, useDraftField } from "../state/drafts";
import { CommentQuote, rewriteComment } from "./CommentList";

interface ComposerProps {
  itemKey: string;
  index: number;
  top: number;
  onClose: () => void;
}

/** A new comment, under its passage. It is part of the draft from its first letter. */
export function Composer({ itemKey, index, top, onClose }: ComposerProps) {
  const comment = useDraftField(itemKey, "comments")[index];
  const field = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    const end = field.current?.value.length ?? 0;
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(end, end);
    field.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);

  const finish = () => {
    // Switching to another window also blurs the field.
    if (document.activeElement === field.current) return;
    if (!comment?.text.trim()) {
      changeDraft(itemKey, ({ comments }) => ({ comments: comments.toSpliced(index, 1) }));
    }
    onClose();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (!["Enter", "Mod+Enter", "Escape"].includes(chordOf(event))) return;
    event.preventDefault();
    field.current?.closest("article")?.focus({ preventScroll: true });
  };

  // Another tab may have removed the comment.
  useLayoutEffect(() => {
    if (!comment) onClose();
  }, [comment, onClose]);
  if (!comment) return null;

  return (
    <div class="composer" style={{ top: `${top}px` }}>
      <CommentQuote comment={comment} number={index + 1} />
      <textarea
        ref={field}
        class="field"
        aria-label="New comment"
        value={comment.text}
        onInput={(event) => rewriteComment(itemKey, index, event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      <p class="composer-hint">
        <Keys keys="Enter" /> done <Keys keys="Shift+Enter" /> new line
      </p>
    </div>
  );
}
