// Lists each word that is broken across lines, cut off, or spills out of its button or pill.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set(), range = new Range();
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const around = (e) => (e ? [e, ...around(e.parentElement)] : []);
  for (let text; (text = texts.nextNode()); ) {
    const outer = around(text.parentElement).map((e) => [e, getComputedStyle(e)]);
    if (!text.parentElement.checkVisibility() || text.parentElement.closest("code, option, textarea")) continue;
    if (outer.some(([, style]) => style.clipPath !== "none")) continue; // only heard
    const [edge] = outer.find(([e, style]) => e.matches("button") || /hidden|clip/.test(style.overflowX));
    const room = edge.getBoundingClientRect();
    const pill = outer[0][1].borderRadius === "99px" && text.parentElement.getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      range.setStart(text, index), range.setEnd(text, index + word.length);
      const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
      if (!first || (edge.matches(".name") && first.top > room.bottom - 4)) continue; // its initials show
      if (rest.some(({ top }) => top > first.top + 4)) faults.add(`"${word}" is broken`);
      if (first.left < room.left - 1 || first.right > room.right + 1) faults.add(`"${word}" is cut`);
      if (pill && (first.left < pill.left + 2 || first.right > pill.right - 2)) faults.add(`"${word}" overfills its pill`);
    }
  }
  return [...faults];
}
