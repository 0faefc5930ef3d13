// Lists what would make the open page hard to use.
() => {
  const faults = [];
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (document.querySelectorAll("h1").length !== 1) faults.push("needs one h1");

  const ids = [...document.querySelectorAll("[id]")].map((element) => element.id);
  if (new Set(ids).size < ids.length) faults.push("repeats an id");
  for (const control of document.querySelectorAll("input:not([type=hidden]), select, textarea")) {
    if (!control.labels.length && !control.ariaLabel) faults.push(`no label: ${control.name}`);
  }

  // WCAG 2's contrast ratio, which level AA wants at 4.5 or more.
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const behind = (element) => {
    const colour = channels(getComputedStyle(element).backgroundColor);
    return colour[3] === 0 ? behind(element.parentElement) : colour;
  };
  for (const element of document.querySelectorAll("body *")) {
    const hasText = [...element.childNodes].some((node) => node.nodeValue?.trim());
    if (!hasText || !element.checkVisibility()) continue;
    const pair = [channels(getComputedStyle(element).color), behind(element)];
    const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
    if ((lighter + 0.05) / (darker + 0.05) < 4.5) faults.push(`faint: ${element.textContent}`);
  }
  return faults;
}
