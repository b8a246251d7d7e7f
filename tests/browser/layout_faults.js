// Names whatever is wrong with the layout of any screen. It is one expression, for Playwright to call.
() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => (element.ariaLabel ?? element.textContent).slice(0, 40) || element.className;
  const page = document.scrollingElement;
  const { screen } = document.body.dataset;
  const isFixed = screen === "table" || screen === "tv";
  // Below 320 px the whole page is smaller, and its targets with it.
  const thumb = Math.min(44, Number.parseFloat(getComputedStyle(document.documentElement).fontSize) * 2.75) - 1;
  if (page.scrollWidth > innerWidth || (isFixed && page.scrollHeight > innerHeight)) faults.push("the page scrolls");

  for (const text of all(
    "#app :is(h1, h2, h3, p, small, label, .button, .action, .preset, .option, .code b, .side, .chips)",
  )) {
    if (text.closest(".unseen, .sideways")) continue;
    const { left, right, top, bottom } = box(text);
    const clips = getComputedStyle(text).overflow !== "visible" && text.scrollHeight > text.clientHeight + 2;
    const spills = text.clientWidth && text.scrollWidth > text.clientWidth + 2;
    const outside = left < -1 || right > innerWidth + 1 || (screen === "tv" && (top < 0 || bottom > innerHeight + 1));
    if (clips || spills || outside) faults.push(`"${name(text)}" is cut off`);
  }

  function hasThumbSquare(button) {
    const { left, top, right, bottom } = box(button);
    const hits = (x, y) => document.elementFromPoint(x, y)?.closest("button") === button;
    const steps = [1, thumb / 2, thumb - 2];
    for (let x = left; x <= right - thumb; x += 2) {
      for (let y = top; y <= bottom - thumb; y += 3) {
        if (steps.every((across) => steps.every((down) => hits(x + across, y + down)))) return true;
      }
    }
    return false;
  }

  if (!isFixed || document.querySelector(".sheet, .picker")) {
    for (const control of all("button:not(.table > * button), a, input, select, summary")) {
      if (Math.min(control.offsetWidth, control.offsetHeight) < thumb) faults.push(`${name(control)} is small`);
    }
    return faults;
  }

  const isCrowded = all(".held").length > 10;
  for (const button of all(".table button, .tv .seat")) {
    const { left, top, right, bottom } = box(button);
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1) faults.push(`${name(button)} is cut off`);
    const mayBeThin = isCrowded && button.matches(".held:not([data-fits=yes])");
    if (screen === "table" && !mayBeThin && !hasThumbSquare(button))
      faults.push(`${name(button)} has no square to itself`);
  }

  const parts = all(
    ".seat, .stock, .discard, .facts > *, .status, .round-clock, .last-move, .board, .side .invitation",
  );
  for (const [index, one] of parts.entries()) {
    for (const other of parts.slice(index + 1)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 2 && down > 2) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  }
  return faults;
};
