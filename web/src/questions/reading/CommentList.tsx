import { LocateFixed, X } from "lucide-preact";
import { IconButton } from "../../kit/ui/Button";
import type { Comment } from "../../kit/wire";
import { changeDraft, useDraftField } from "../state/drafts";
import { revealLine } from "./passage";

export function rewriteComment(key: string, index: number, text: string): void {
  changeDraft(key, ({ comments }) => ({
    comments: comments.map((comment, other) => (other === index ? { ...comment, text } : comment)),
  }));
}

export function CommentQuote({ comment, number }: { comment: Comment; number: number }) {
  return (
    <div class="comment-quote">
      <span class="comment-number">{number}</span>
      <q class="truncated" title={comment.quote}>
        {comment.quote}
      </q>
    </div>
  );
}

export function CommentList({ itemKey }: { itemKey: string }) {
  const comments = useDraftField(itemKey, "comments");
  if (comments.length === 0) return null;
  const remove = (index: number) =>
    changeDraft(itemKey, (draft) => ({ comments: draft.comments.toSpliced(index, 1) }));

  return (
    <ol class="comments" aria-label="Comments">
      {comments.map((comment, index) => {
        const number = index + 1;
        const line = comment.startLine;
        return (
          <li key={index}>
            <div class="comment-head">
              <CommentQuote comment={comment} number={number} />
              {line && (
                <IconButton
                  icon={LocateFixed}
                  label={`Go to line ${line}`}
                  onPress={() => revealLine(line, "center")}
                />
              )}
              <IconButton
                icon={X}
                label={`Remove comment ${number}`}
                onPress={() => remove(index)}
              />
            </div>
            <textarea
              class="field"
              aria-label={`Comment ${number}`}
              value={comment.text}
              onInput={(event) => rewriteComment(itemKey, index, event.currentTarget.value)}
            />
          </li>
        );
      })}
    </ol>
  );
}
