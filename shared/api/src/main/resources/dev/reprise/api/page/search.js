import { get, thumbnail } from "./api.js";
import { clock, fileName, fill, h, seconds, sentence } from "./dom.js";
import { cover } from "./progress.js";

const PAGE = 20;
const TYPES = { "": "Everything", audio: "Recordings", video: "Videos", picture: "Pictures", text: "Texts" };

export async function showSearch(view, parameters) {
  document.title = `${parameters.get("q")} – Reprise`;
  const asked = Object.fromEntries(parameters);
  const hits = h("ol", { class: "hits" });
  const notes = h("div", { role: "status", class: "facts" }, "Searching…");
  const more = h("button", { hidden: true, onclick: turn }, "More");
  const filter = ([type, label]) =>
    h("a", { href: `#/search?${new URLSearchParams({ ...asked, type })}`, "aria-current": type === (asked.type ?? "") && "true" }, label);
  fill(view, h("h1", {}, "Moments"), h("nav", { class: "chips", "aria-label": "Type" }, Object.entries(TYPES).map(filter)), notes, hits, more);

  async function turn() {
    more.hidden = true;
    const page = await get("search", { ...asked, limit: PAGE, offset: hits.children.length });
    const items = page.hits.map(hit);
    hits.append(...items);
    if (hits.children.length > PAGE) items[0]?.firstChild.focus();
    fill(notes, !hits.children.length && "Nothing was found. Try other words.", page.notes.map((note) => h("p", {}, sentence(note))));
    more.hidden = !page.more;
  }
  await turn();
}

function hit(found) {
  const timed = found.start_byte === undefined && found.end_ns > 0;
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#/documents/${found.id}${timed ? `?t=${seconds(found.start_ns)}` : ""}` },
      cover(found.thumbnail_ns !== undefined && thumbnail(found.id, found.thumbnail_ns), found.start_byte !== undefined),
      h(
        "div",
        {},
        h("p", { class: "facts" }, h("b", { dir: "auto", title: found.name }, fileName(found.name)), timed && h("time", {}, clock(found.start_ns))),
        h("p", { dir: "auto" }, highlighted(found)),
      ),
    ),
  );
}

function highlighted({ text, highlights }) {
  let at = 0;
  const parts = highlights.map(({ start, end }) => [text.slice(at, start), h("mark", {}, text.slice(start, (at = end)))]);
  return [parts, text.slice(at)];
}
