import "./approval.css";
import { ShieldAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Command } from "../../kit/commands";
import { Ago } from "../../kit/ui/Ago";
import { CommandButton } from "../../kit/ui/Button";
import { useCardFocus } from "../card/use-card-focus";

interface ApprovalFrameProps {
  band: string;
  createdAt: string;
  decisions: Command[];
  /** They begin with the heading, whose id is `prompt`. */
  children: ComponentChildren;
}

/** The look that no question can have. */
export function ApprovalFrame({ band, createdAt, decisions, children }: ApprovalFrameProps) {
  return (
    <article ref={useCardFocus()} class="card" aria-labelledby="prompt" tabIndex={-1}>
      <div class="approval">
        <p class="approval-band">
          <ShieldAlert /> {band}
          <Ago time={createdAt} />
        </p>
        <div class="approval-body">
          {children}
          <div class="button-row">
            {decisions.map((command) => (
              <CommandButton key={command.label} command={command} />
            ))}
          </div>
        </div>
      </div>
    </article>
  );
}
