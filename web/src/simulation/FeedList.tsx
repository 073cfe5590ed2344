import { useLayoutEffect, useRef } from "preact/hooks";
import { hrefOf } from "../kit/router";
import type { FeedStatus } from "../kit/wire";
import { standingOf } from "./state/standing";

export function FeedList({ feeds, currentId }: { feeds: FeedStatus[]; currentId?: string }) {
  const isLone = feeds.length === 1 && currentId !== undefined;
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [currentId]);
  return (
    <nav ref={list} class={isLone ? "feed-list lone" : "feed-list"} aria-label="Feeds">
      <p class="eyebrow">Feeds</p>
      {feeds.map((feed) => (
        <a
          key={feed.id}
          href={hrefOf("simulation", feed.id)}
          aria-current={feed.id === currentId ? "page" : undefined}
        >
          <span class="truncated" title={feed.label}>
            {feed.label}
          </span>{" "}
          <StandingWord feed={feed} />
        </a>
      ))}
    </nav>
  );
}

export function StandingWord({ feed }: { feed: FeedStatus }) {
  const { word, tone } = standingOf(feed);
  return <span class={`standing ${tone}`}>{word}</span>;
}
