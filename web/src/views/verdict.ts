/** The verdict, its evidence, and what may be asked next. */

import { button, create, find, setShown, setText } from "../dom.ts";
import { hasAnswers, isVerdictBarred } from "../sheet/sheet.ts";
import type { Store } from "../sheet/store.ts";
import { canReveal, evidenceOf, type Finding, NO_EVIDENCE } from "../verdict/evidence.ts";
import { ASIDE, headlineOf, notesOf } from "../verdict/headline.ts";
import { Inquiry, type Knowledge } from "../verdict/inquiry.ts";
import { numeral } from "../words.ts";
import type { GridView } from "./grid.ts";

/** Nobody reads further than this. The grid still marks them all. */
const LISTED_FINDINGS = 40;

export function connectVerdict(store: Store, grid: GridView): void {
  const verdict = find("verdict");
  const inquiry = new Inquiry(show);
  find("search-stop").onclick = () => inquiry.stop();
  find("resume").onclick = () => inquiry.searchFurther();
  find("mistakes").onclick = () => inquiry.findMistakes();
  find("reveal").onclick = () => inquiry.toggleSolution();
  find("ignore").onclick = () => store.set({ ...store.sheet, ignoresUnchecked: true });
  store.watch(() => inquiry.examine(store.sheet));

  function show(known: Knowledge): void {
    const { isAside } = store;
    const { tone, title, detail } = isAside ? ASIDE : headlineOf(known);
    const evidence = isAside ? NO_EVIDENCE : evidenceOf(known);
    verdict.dataset.tone = tone;
    setText(find("verdict-title"), title);
    setText(find("verdict-detail"), detail);
    find("board").classList.toggle("aside", isAside);
    find("evidence").hidden = isAside;
    grid.show(known.sheet, evidence);
    showNotes(notesOf(known));
    showFindings(evidence.findings, grid);
    for (const [id, isShown] of Object.entries(offers(known))) setShown(find(id), isShown, verdict);
    const solution = known.searched?.search === "unique" ? "the solution" : "a solution";
    setText(find("reveal"), known.isRevealed ? "Hide the solution" : `Show ${solution}`);
  }
}

/** Which controls apply, by id. */
function offers(known: Knowledge): Record<string, boolean> {
  const { sheet, searched, played, pending, wrong, wasStopped, failure } = known;
  const isSolvable = searched?.search === "unique" || searched?.search === "multiple";
  const isOpen = isSolvable && played.status !== "solved";
  const ranOut = searched?.search === "undecided" || searched?.suspects === null;
  return {
    searching: pending !== undefined,
    ignore: isVerdictBarred(sheet),
    resume: !pending && !isSolvable && (ranOut || wasStopped === true || failure !== undefined),
    mistakes: isOpen && hasAnswers(sheet) && !wrong,
    reveal: isOpen && canReveal(known),
  };
}

function showNotes(notes: readonly string[]): void {
  const list = find("notes");
  // The list is a live region, which would repeat itself at every keystroke.
  if (list.textContent === notes.join("")) return;
  list.replaceChildren(...notes.map((note) => create("li", {}, note)));
}

function showFindings(findings: readonly Finding[], grid: GridView): void {
  const items = findings.slice(0, LISTED_FINDINGS).map((finding) => {
    const point = () => grid.point(finding);
    const control = button(finding.text, () => {
      point();
      grid.element.scrollIntoView({ block: "nearest" });
    });
    control.dataset.finding = finding.mark ?? "";
    control.onmouseenter = control.onfocus = point;
    control.onmouseleave = control.onblur = () => grid.point();
    return create("li", {}, control);
  });
  const unlisted = findings.length - items.length;
  if (unlisted > 0)
    items.push(create("li", { className: "more" }, `And ${numeral(unlisted)} more.`));
  find("findings").replaceChildren(...items);
}
