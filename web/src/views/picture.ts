/** A picture of a puzzle, to type from. Nothing reads it. */

import type { Store } from "../desk/store.ts";
import { find, setShown } from "../dom.ts";
import type { GridView } from "./grid.ts";
import { toast } from "./toast.ts";

export function connectPicture(store: Store, grid: GridView): void {
  const image = find<HTMLImageElement>("picture-image");
  find("picture-close").onclick = () => store.set({ ...store.desk, picture: undefined });
  const zoom = find("picture-zoom");
  zoom.onclick = () => {
    zoom.ariaPressed = String(zoom.ariaPressed !== "true");
  };
  image.onerror = () => {
    store.amend({ ...store.desk, picture: undefined });
    toast("This browser cannot show that picture. Take a screenshot of it, and open that.");
  };
  image.onload = () => {
    grid.showCursor();
    grid.focus();
    if (find("pad").getBoundingClientRect().bottom > innerHeight) find("picture").scrollIntoView();
    // A phone's screenshot has its grid above the middle.
    const frame = find("picture-frame");
    frame.scrollTop = (frame.scrollHeight - frame.clientHeight) / 3;
  };
  store.watch(
    (desk) => desk.picture,
    (picture) => {
      setShown(find("picture"), picture !== undefined, find("verdict"));
      if (picture) image.src = picture;
    },
  );
}
