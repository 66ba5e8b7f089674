/** The longest pause within a double tap, in milliseconds, and the most that a finger moves. */
const PAUSE = 500;
const REACH = 32;

/**
 * A tap may bring another button of `region` under the finger, or change the meaning of this one.
 * The second half of a double tap was not meant for that.
 */
export function ignoreSecondTaps(region: HTMLElement): void {
  let first: { event: MouseEvent; label?: string | null } | undefined;
  const judge = (event: MouseEvent) => {
    const target = event.target as HTMLElement;
    const isSecond =
      first !== undefined &&
      event.timeStamp - first.event.timeStamp < PAUSE &&
      Math.hypot(event.x - first.event.x, event.y - first.event.y) < REACH;
    if (isSecond && region.contains(target) && target.textContent !== first?.label) {
      event.stopPropagation();
    } else {
      // A key makes a click too, with no count.
      first = event.detail > 0 ? { event, label: target.textContent } : undefined;
    }
  };
  addEventListener("click", judge, { capture: true });
}
