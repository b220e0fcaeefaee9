import { get, thumbnail } from "./api.js";
import { changed, clock, fileName, fill, h, keepUp } from "./dom.js";
import { badge, cover, isBusy, problems, stages } from "./progress.js";

const PAGE = 60;
const MOST_WATCHED = 8;

export async function showLibrary(view, signal) {
  document.title = "Reprise";
  const starts = [""];
  const cards = new Map();
  const grid = h("ul", { class: "cards" });
  const empty = h(
    "div",
    { class: "empty", hidden: true },
    h("h2", {}, "Drop a recording, a video, a picture or a text here"),
    h("p", {}, "Then search it to the second."),
  );
  let next;
  const turn = (label, move) => h("button", { hidden: true, onclick: () => (move(), changed()) }, label);
  const back = turn("Previous", () => starts.pop());
  const on = turn("Next", () => starts.push(next));
  fill(view, h("h1", {}, "Library"), empty, grid, h("nav", { class: "actions" }, back, on));

  // A card keeps its element, and so the keyboard keeps its place.
  function card(entry, status) {
    const known = cards.get(entry.id) ?? { link: h("a", { href: `#/documents/${entry.id}` }) };
    known.item ??= h("li", {}, known.link);
    cards.set(entry.id, known);
    const look = JSON.stringify([entry, status]);
    if (known.look !== look) {
      known.look = look;
      const shows = entry.media.includes("picture") && entry.state !== "discarded";
      fill(
        known.link,
        cover(shows && thumbnail(entry.id), entry.media.includes("text")),
        h("b", { dir: "auto", title: entry.name }, fileName(entry.name)),
        h("p", { class: "facts" }, badge(status ?? entry), entry.duration_ns > 0 && clock(entry.duration_ns)),
        status && stages(status),
        problems(status ?? entry),
      );
    }
    return known.item;
  }

  await keepUp(signal, async () => {
    const page = await get("documents", { limit: PAGE, after: starts.at(-1) });
    const busy = page.documents.filter(isBusy).slice(0, MOST_WATCHED);
    const statuses = await Promise.all(busy.map((entry) => get(`documents/${entry.id}`)));
    const items = page.documents.map((entry) => card(entry, statuses[busy.indexOf(entry)]));
    if (items.length !== grid.children.length || items.some((item, at) => item !== grid.children[at])) {
      fill(grid, items);
    }
    next = page.next;
    [empty.hidden, back.hidden, on.hidden] = [items.length > 0, starts.length === 1, !next];
    return busy.length ? 500 : 5000;
  });
}
