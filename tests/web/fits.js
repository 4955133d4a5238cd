// Names whatever a player on a phone would miss: controls out of view, text that is cut, a page wider than the screen.
(() => {
  const NEEDED = `.square > *, .clock, #notices button, #calls button, #queued button, #accept .primary, #dice-roll,
    #bar button, #copy-invite-link, .with-chat #chat-field`;
  const NEEDED_IN_DIALOG = "#close, #start, .calls p, :is(#dialog-resign, #dialog-leave, #dialog-delete) button";
  // Names and previews may end in dots, and lists scroll.
  const MAY_BE_CUT = ".who strong, .name, .last-turn, .peek, .unseen, .about, .scroller, .grid, .candidates, .board, input, svg";
  const dialog = document.querySelector("dialog");
  const name = (it) => `${it.id || it.className || it.tagName} "${it.textContent.slice(0, 30)}"`;
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true });
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than the screen");
  const needed = dialog ? dialog.querySelectorAll(NEEDED_IN_DIALOG) : document.querySelectorAll(NEEDED);
  for (const it of [...needed].filter(isShown)) {
    const { left, top, right, bottom, width } = it.getBoundingClientRect();
    // The lobby's own bar scrolls away with its lists.
    if (it.closest("header") && scrollY > 0) continue;
    const isInFront = [top + 3, bottom - 3].every((y) => it.contains(document.elementFromPoint((left + right) / 2, y)));
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1 || !isInFront) {
      faults.push(`out of view: ${name(it)}`);
    }
    if (it.matches(".board") && width < 200) faults.push(`the board is only ${width} px wide`);
  }
  for (const it of [...(dialog ?? document).querySelectorAll("main *, dialog *")].filter(isShown)) {
    const hasText = [...it.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
    if (!hasText || it.closest(MAY_BE_CUT)) continue;
    const { left, right } = it.getBoundingClientRect();
    if ((it.clientWidth && it.scrollWidth > it.clientWidth + 1) || left < -1 || right > innerWidth + 1) {
      faults.push(`cut: ${name(it)}`);
    }
  }
  return faults;
})();
