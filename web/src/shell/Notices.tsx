import { CircleAlert, X } from "lucide-preact";
import { dismiss, notices } from "../kit/notices";
import { IconButton } from "../kit/ui/Button";

export function Notices() {
  if (notices.value.length === 0) return null;
  return (
    <aside class="notices" aria-label="Notices">
      {notices.value.map((notice) => (
        <div key={notice.text} class="callout problem" role="alert">
          <CircleAlert />
          <p>
            {notice.text}{" "}
            {notice.href && (
              <a href={notice.href} onClick={() => dismiss(notice)}>
                Open
              </a>
            )}
          </p>
          <IconButton icon={X} label="Dismiss" onPress={() => dismiss(notice)} />
        </div>
      ))}
    </aside>
  );
}
