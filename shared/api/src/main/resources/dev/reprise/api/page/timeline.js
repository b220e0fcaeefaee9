import { clock, h } from "./dom.js";
import { voice } from "./speakers.js";

const KEY_STEPS_NS = { ArrowLeft: -5e9, ArrowRight: 5e9, PageDown: -60e9, PageUp: 60e9, Home: -Infinity, End: Infinity };

/** Chapters, speakers and shots side by side. It is one slider, so the keyboard has one stop. */
export function timeline(durationNs, { shots, lines, chapters, cast }, seek) {
  const share = (ns) => `${(100 * ns) / durationNs}%`;
  const block = (span, kind, title, label) =>
    h("span", { class: kind, title, style: { left: share(span.start_ns), width: share(span.end_ns - span.start_ns) } }, label);
  const rows = Object.entries({
    Chapters: chapters.length > 1 && chapters.map((chapter) => block(chapter, "chapter", chapter.title, chapter.title)),
    [cast.speakers.length ? "Speakers" : "Speech"]: lines.map((line) => block(line, voice(line.speaker), cast.speakers[line.speaker - 1]?.label)),
    Shots: shots.map((shot) => block(shot, "shot", clock(shot.start_ns))),
  }).filter(([, blocks]) => blocks.length);

  let nowNs = 0;
  const needle = h("i");
  const go = (ns) => seek(Math.max(0, Math.min(durationNs, ns)));
  const tracks = h(
    "div",
    {
      class: "tracks",
      role: "slider",
      tabindex: 0,
      "aria-label": "Position",
      "aria-valuemax": Math.round(durationNs / 1e9),
      onclick: (event) => go((durationNs * (event.clientX - tracks.getBoundingClientRect().left)) / tracks.clientWidth),
      onkeydown: (event) => {
        if (event.key in KEY_STEPS_NS) {
          event.preventDefault();
          go(nowNs + KEY_STEPS_NS[event.key]);
        }
      },
    },
    rows.map(([, blocks]) => h("div", {}, blocks)),
    needle,
  );
  return {
    element: rows.length > 0 && h("div", { class: "timeline" }, h("div", {}, rows.map(([name]) => h("div", {}, name))), tracks),
    follow(ns) {
      nowNs = ns;
      needle.style.left = share(Math.min(ns, durationNs));
      tracks.setAttribute("aria-valuenow", Math.round(ns / 1e9));
      tracks.setAttribute("aria-valuetext", clock(ns));
    },
  };
}
