/** The verdict, its evidence, and what may be asked next. */

import { type Desk, edited, isAside } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { button, create, find, setItems, setShown, setText } from "../dom.ts";
import type { Puzzle } from "../puzzle/puzzle.ts";
import { canReveal, evidenceOf, type Finding, NO_EVIDENCE } from "../verdict/evidence.ts";
import { ASIDE, type Headline, headlineOf, notesOf, READING } from "../verdict/headline.ts";
import { Inquiry, isBarred, type Knowledge } from "../verdict/inquiry.ts";
import { numeral } from "../words.ts";
import { ignoreSecondTaps } from "./double-tap.ts";
import type { GridView } from "./grid.ts";

/** Nobody reads further than this. The grid still marks them all. */
const LISTED_FINDINGS = 40;

export function connectVerdict(store: Store, grid: GridView): void {
  const verdict = find("verdict");
  const inquiry = new Inquiry(show);
  const edit = (change: Partial<Puzzle>) =>
    store.set(edited(store.desk, { ...store.desk.puzzle, ...change }));
  find("search-stop").onclick = () => inquiry.stop();
  find("resume").onclick = () => inquiry.searchFurther();
  find("reveal").onclick = () => inquiry.toggleSolution();
  find("ignore").onclick = () => edit({ sign: "none" });
  find("forget").onclick = () => edit({ stored: undefined });
  ignoreSecondTaps(find("evidence"));
  store.watch(
    (desk) => standIn(desk) ?? desk.puzzle,
    () => inquiry.examine(store.desk.puzzle),
  );
  store.watch(captionOf, (caption) => setText(find("caption"), caption));

  function show(known: Knowledge): void {
    const other = standIn(store.desk);
    const { tone, title, detail } = other ?? headlineOf(known);
    const evidence = other ? NO_EVIDENCE : evidenceOf(known);
    verdict.dataset.tone = tone;
    setText(find("verdict-title"), title);
    setText(find("verdict-detail"), detail);
    find("board").classList.toggle("aside", other !== undefined);
    setShown(find("evidence"), !other, verdict);
    grid.show(known.puzzle, evidence);
    setItems(
      find("notes"),
      notesOf(known).map((note) => create("li", {}, note)),
    );
    showFindings(evidence.findings, grid);
    for (const [id, isShown] of Object.entries(offers(known))) setShown(find(id), isShown, verdict);
    const solution = known.searched?.search === "unique" ? "the solution" : "a solution";
    setText(find("reveal"), known.isRevealed ? "Hide the solution" : `Show ${solution}`);
  }
}

/** What is said in place of the puzzle's verdict, if that is not what was asked about. */
function standIn(desk: Desk): Headline | undefined {
  if (!isAside(desk)) return undefined;
  return desk.shelf?.reading || desk.shelf?.halted ? ASIDE : READING;
}

function captionOf(desk: Desk): string {
  if (isAside(desk)) return "";
  return desk.example ? `Example: ${desk.example.toLowerCase()}` : (desk.puzzle.title ?? "");
}

/** Which controls apply, by id. */
function offers(known: Knowledge): Record<string, boolean> {
  const { report, pending, isCutShort = false } = known;
  return {
    searching: pending !== undefined,
    ignore: isBarred(known),
    resume: isCutShort,
    forget: report.solution !== undefined && report.solution.status !== "solved",
    reveal: canReveal(known) && report.entries?.status !== "solved",
  };
}

/** The findings that are listed. A button that stays keeps the focus, and finds its own here. */
let listed: readonly Finding[] = [];

function showFindings(findings: readonly Finding[], grid: GridView): void {
  listed = findings.slice(0, LISTED_FINDINGS);
  const items = listed.map(({ text, mark }, nth) => {
    const point = () => grid.point(listed[nth]);
    const control = button(text, () => {
      point();
      grid.element.scrollIntoView({ block: "nearest" });
    });
    control.dataset.finding = mark ?? "";
    control.onmouseenter = control.onfocus = point;
    control.onmouseleave = control.onblur = () => grid.point();
    return create("li", {}, control);
  });
  const unlisted = findings.length - items.length;
  if (unlisted > 0)
    items.push(create("li", { className: "more" }, `And ${numeral(unlisted)} more.`));
  setItems(find("findings"), items);
}
