import { h, sentence } from "./dom.js";

export const isBusy = (document) => ["queued", "running"].includes(document.state);

export function badge({ state, degraded, trouble }) {
  const word = trouble ? "stopped" : degraded && state !== "discarded" && !isBusy({ state }) ? "degraded" : state;
  return h("span", { class: `badge ${word}` }, word);
}

/** Each stage as a bar, and the running one as a bar for each of its lanes. */
export function stages(status) {
  return h(
    "ol",
    { class: "stages" },
    status.stages.map(({ stage, state, lanes }) =>
      h(
        "li",
        { class: state },
        h(
          "div",
          {},
          (lanes.length ? lanes : [{ done: Number(state === "done"), total: 1 }]).map((lane, index) =>
            h("progress", { value: lane.done, max: lane.total || 1, "aria-label": `${stage}, lane ${index + 1}` }),
          ),
        ),
        stage,
      ),
    ),
  );
}

export const problems = (status) =>
  [status.trouble, ...(status.errors ?? [])].filter(Boolean).map((line) => h("p", { class: "problem" }, sentence(line)));

export function cover(picture, isText) {
  const mark = h("span", { class: `cover ${isText ? "text" : "sound"}` });
  return picture ? h("img", { class: "cover", src: picture, alt: "", loading: "lazy", onerror: (event) => event.target.replaceWith(mark) }) : mark;
}
