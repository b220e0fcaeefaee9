import { send } from "./api.js";
import { changed, clock, fill, h, say } from "./dom.js";
import { voice } from "./speakers.js";

/** A player's clock is a little coarser than a word's start. */
const SLACK_NS = 5e7;
const READING_MS = 4000;

export function transcript(path, lines, cast, seek) {
  const rows = lines.map((line, at) => {
    const speaker = line.speaker !== lines[at - 1]?.speaker && cast.speakers[line.speaker - 1];
    return row(path, line, speaker, seek);
  });
  let scrolledAt = -Infinity;
  const reading = (event) => (scrolledAt = event.timeStamp);
  const list = h("ol", { "aria-label": "Transcript", onwheel: reading, ontouchmove: reading, onkeydown: step }, rows);
  let current;

  // One line's buttons are in the tab order, and the arrow keys go from line to line.
  let reachable;
  function reach(wanted) {
    reachable?.querySelectorAll("button").forEach((button) => (button.tabIndex = -1));
    wanted?.querySelectorAll("button").forEach((button) => (button.tabIndex = 0));
    reachable = wanted;
  }
  function step(event) {
    const from = event.target.matches("button") && event.target.closest("li");
    const to = from && { ArrowDown: from.nextSibling, ArrowUp: from.previousSibling }[event.key];
    if (to) {
      event.preventDefault();
      reading(event);
      reach(to);
      to.querySelector("button").focus();
    }
  }
  reach(rows[0]);

  return {
    /** In place of an earlier form of it, where the reader was. */
    showIn(parent) {
      const earlier = parent.querySelector("ol");
      const top = earlier?.scrollTop;
      const focused = earlier ? [...earlier.children].indexOf(document.activeElement.closest("li")) : -1;
      fill(parent, rows.length > 0 && list);
      if (earlier) [list.scrollTop, scrolledAt] = [top, performance.now()];
      if (rows[focused]) {
        reach(rows[focused]);
        rows[focused].querySelector("button").focus({ preventScroll: true });
      }
    },
    follow(ns) {
      const now = rows[lines.findLastIndex((line) => line.start_ns <= ns + SLACK_NS)];
      if (now === current) return;
      current?.removeAttribute("aria-current");
      current = now;
      now?.setAttribute("aria-current", "true");
      if (now && performance.now() - scrolledAt > READING_MS && !list.querySelector("textarea")) {
        list.scrollTop = now.offsetTop - list.clientHeight / 3;
        if (!list.contains(document.activeElement)) reach(now);
      }
    },
  };
}

function row(path, line, speaker, seek) {
  const words = h("p", { dir: "auto", onclick: () => getSelection().isCollapsed && seek(line.start_ns) }, line.text);
  const edit = h("button", { class: "edit", tabindex: -1, "aria-label": `Correct the line at ${clock(line.start_ns)}`, onclick: open }, "Edit");

  function open() {
    const box = h("textarea", { dir: "auto", "aria-label": "The line", rows: 3, onkeydown: keys }, line.text);
    const form = h(
      "form",
      { onsubmit: save },
      box,
      h("div", { class: "actions" }, h("button", { class: "primary" }, "Save"), h("button", { type: "button", onclick: close }, "Cancel")),
    );
    function keys(event) {
      if (event.key === "Escape") close();
      if (event.key === "Enter" && !event.isComposing) {
        event.preventDefault();
        form.requestSubmit();
      }
    }
    function close() {
      form.replaceWith(words);
      edit.hidden = false;
      edit.focus();
    }
    async function save(event) {
      event.preventDefault();
      await send("POST", `${path}/corrections`, { ...line, text: box.value });
      words.textContent = line.text = box.value;
      close();
      say("Corrected");
      changed();
    }
    words.replaceWith(form);
    edit.hidden = true;
    box.focus();
  }

  return h(
    "li",
    {},
    speaker && h("b", { class: voice(speaker.number), dir: "auto" }, speaker.label),
    h("button", { class: "time", tabindex: -1, onclick: () => seek(line.start_ns) }, clock(line.start_ns)),
    words,
    edit,
  );
}
