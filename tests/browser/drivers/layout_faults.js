// Names whatever is wrong with the layout of any screen. It is one expression, for Playwright to call.
() => {
  const faults = [];
  // Codes are random, so each is judged as the widest that there can be.
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, { data }] = [texts.currentNode, texts.currentNode];
    const widest = data.replace(/\b[ACFHKMQRWXY34679]{6}\b/g, "WWWWWW");
    if (widest === data) continue;
    node.data = widest;
    queueMicrotask(() => Object.assign(node, { data }));
  }
  const shows = (element) => element.checkVisibility() && !element.closest(".asking:not(:focus-within)");
  const all = (selector) => [...document.querySelectorAll(selector)].filter(shows);
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => (element.ariaLabel ?? element.textContent).slice(0, 40) || element.className;
  const page = document.scrollingElement;
  const { screen } = document.documentElement.dataset;
  const isTable = screen === "table" || screen === "tv";
  const reflows = screen === "table" && "reflows" in document.documentElement.dataset;
  const isFixed = isTable && !reflows;
  // On a low screen the whole table is smaller, and its targets with it.
  const thumb = Math.min(44, Number.parseFloat(getComputedStyle(document.documentElement).fontSize) * 2.75) - 1;
  if (page.scrollWidth > innerWidth || (isFixed && page.scrollHeight > innerHeight)) faults.push("the page scrolls");

  for (const text of all("#app :is(h1, h2, h3, p, small, label, .button, .action, .option, .code b, .side, .chips)")) {
    if (text.closest(".unseen, .sideways, .bubble")) continue;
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

  /** Whether its rank and its colour's shape show. */
  function showsCorner(card) {
    const { left, top, width, height } = box(card);
    return [0.15, 0.38].every(
      (down) => document.elementFromPoint(left + width * 0.42, top + height * down)?.closest("button") === card,
    );
  }

  function overlap(one, other) {
    const [a, b] = [box(one), box(other)];
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (across > 2 && down > 2) faults.push(`${name(one)} overlaps ${name(other)}`);
  }

  const names = all(".name");
  if (
    new Set(names.map((one) => `${one.dataset.names} ${Boolean(one.closest(".board"))} ${one.textContent}`)).size <
    names.length
  )
    faults.push(`names are alike: ${names.map(name)}`);
  for (const one of names) if (one.scrollWidth > one.clientWidth + 1) faults.push(`"${name(one)}" is cut off`);

  for (const needed of all(".option[data-target], [name=text], .knock-number")) {
    const { left, top, width, height } = box(needed);
    if (
      innerHeight >= 320 &&
      !reflows &&
      !needed.contains(document.elementFromPoint(left + width / 2, top + height / 2))
    )
      faults.push(`${name(needed)} is out of sight`);
  }

  for (const control of all("[inert] button")) {
    const scrim = box(document.querySelector(".scrim"));
    if (box(control).top > scrim.bottom - 2 && box(control).top < innerHeight - 2)
      faults.push(`${name(control)} looks alive`);
  }

  const passing = all(".notice, .trouble, .knock, .said, .lasting, .judged, .passing .advice");
  for (const one of passing)
    if (getComputedStyle(one).pointerEvents === "none") faults.push(`a tap goes through ${name(one)}`);
  if (isTable && !document.querySelector(".sheet")) {
    const facts = all(
      ".discard, .facts > *, .penalty, .count, [data-on-turn] .name, .status h1, .standing, .last-move h1",
    );
    for (const cover of [...passing, ...all(".sign, .speech, .guest, .tray, .button:not(.picker *)")])
      for (const fact of facts) overlap(cover, fact);
  }

  // A choice is made by the piles and the rivals' cards, and a colour by the hand too. A swap's options are the rivals.
  for (const picker of all(".picker")) {
    const counts = picker.querySelector("[data-target]") ? [] : all(".count");
    const hand = picker.querySelector(".option[data-color]") ? document.querySelectorAll(".held") : [];
    for (const needed of [...all(".stock, .discard, .uno, .catch"), ...counts, ...hand]) {
      if (getComputedStyle(needed).visibility === "hidden") faults.push(`${name(needed)} is hidden`);
      else if (!reflows || !needed.matches(".action")) overlap(picker, needed); // it scrolls under those
    }
  }

  if (!isTable || document.querySelector(".sheet, .picker")) {
    for (const control of all("button:not(.table > * button), .picker button, a, input, select, summary")) {
      if (Math.min(control.offsetWidth, control.offsetHeight) < thumb) faults.push(`${name(control)} is small`);
    }
    return faults;
  }

  const isCrowded = all(".held").length > 10;
  for (const button of all(".table button, .tv .seat")) {
    if (button.matches("[data-scrolls] > *"))
      button.parentElement.scrollLeft += box(button).left - box(button.parentElement).left - 20;
    if (reflows) scrollBy(0, box(button).top - 10);
    const { left, top, right, bottom } = box(button);
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1) faults.push(`${name(button)} is cut off`);
    const mayBeThin = isCrowded && button.matches(".held:not([data-fits=yes])");
    if (screen === "table" && !mayBeThin && !hasThumbSquare(button))
      faults.push(`${name(button)} has no square to itself`);
    if (button.matches(".held") && !showsCorner(button)) faults.push(`${name(button)} cannot be read`);
  }

  const parts = all(
    ".seat, .stock, .discard, .facts > *, .status, .passing, .round-clock, .last-move, .board, .side .invitation",
  );
  for (const [index, one] of parts.entries()) for (const other of parts.slice(index + 1)) overlap(one, other);
  return faults;
};
