import "./bulletin.css";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Canvas } from "../kit/canvas/Canvas";
import type { Point } from "../kit/canvas/scene";
import { useCommands } from "../kit/commands";
import { navigate, route } from "../kit/router";
import { Awaited } from "../kit/ui/Awaited";
import { COMMANDS, closeDialog, opened } from "./commands";
import { Details } from "./details/Details";
import { CaptureDialog } from "./dialogs/CaptureDialog";
import { FiltersDialog } from "./dialogs/FiltersDialog";
import { EmptyBoard } from "./EmptyBoard";
import { Notes } from "./Notes";
import { paintersOf } from "./painting/painters";
import { keepSeated, rearrangements } from "./placement/islands";
import { moveCard, picture } from "./placement/picture";
import { cards, catchUp, followCards, problem } from "./state/cards";
import { useProjectTree } from "./state/projects";
import { search } from "./state/search";
import { boardCards, cardHref, select, selected, shownProject } from "./state/showing";
import { Tools } from "./Tools";

export function BulletinView() {
  useCommands(COMMANDS);
  useProjectTree();
  useLayoutEffect(followCards, []);
  useLayoutEffect(keepSeated, []);
  useLayoutEffect(() => closeDialog, []);

  // An idea that has moved takes the operator along, and so does an old link to it.
  const href = selected.value && cardHref(selected.value);
  useLayoutEffect(() => {
    if (href && route.peek()[0] === "bulletin") navigate(href, { replace: true });
  }, [href, shownProject.value]);

  if (!cards.value) {
    return (
      <div class="placeholder">
        <Awaited reply={{ problem: problem.value ?? undefined, retry: catchUp }} />
      </div>
    );
  }
  return (
    <>
      {boardCards.value.length > 0 ? <Board /> : <EmptyBoard />}
      {opened.value === "capture" && <CaptureDialog onClose={closeDialog} />}
      {opened.value === "filters" && <FiltersDialog onClose={closeDialog} />}
    </>
  );
}

function onMove(id: string, corner: Point, isFinal: boolean): void {
  const card = cards.value?.get(id);
  if (card) moveCard(card, corner, isFinal);
}

function Board() {
  const [scene, card] = [picture.value, selected.value];
  const painters = useMemo(() => paintersOf(scene), [scene]);
  return (
    <div class="board">
      <h1 class="spoken-only">Bulletin</h1>
      <Canvas
        label="Ideas"
        sceneKey={`bulletin/${shownProject.value}`}
        scene={scene}
        rearrangements={rearrangements.value}
        {...painters}
        selectedId={card?.ideaId ?? null}
        onSelect={select}
        search={search}
        onMove={onMove}
        tools={
          <>
            <Tools />
            <Notes />
          </>
        }
        details={card && <Details key={card.ideaId} card={card} />}
      />
    </div>
  );
}
