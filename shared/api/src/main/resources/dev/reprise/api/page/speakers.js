import { send } from "./api.js";
import { changed, clock, h, say } from "./dom.js";

const COLOURS = 6;

/** The class that gives a speaker their colour. */
export const voice = (number = 1) => `voice voice${(number - 1) % COLOURS}`;

export function speakerForm(path, cast, seek) {
  const boxes = cast.speakers.map((speaker) =>
    h("input", { value: speaker.name, placeholder: speaker.label, required: true, dir: "auto", "aria-label": `Name of speaker ${speaker.number}` }),
  );
  const touch = () => form.classList.add("touched");
  const member = ({ number, name, talk_ns, line, suggestion }, at) =>
    h(
      "li",
      { class: voice(number) },
      boxes[at],
      h("span", { class: "facts" }, `talks for ${clock(talk_ns)}`),
      !name && suggestion &&
        h("button", { type: "button", onclick: () => ((boxes[at].value = suggestion.name), touch()) }, `Sounds like ${suggestion.name}`),
      line && h("button", { type: "button", class: "quote", dir: "auto", onclick: () => seek(line.start_ns) }, `“${line.text}”`),
    );
  async function save(event) {
    event.preventDefault();
    try {
      await send("PUT", `${path}/speakers`, { result: cast.result, labels: boxes.map((box) => box.value) });
      say("The speakers are named");
    } finally {
      form.classList.remove("touched");
      changed();
    }
  }
  const form = h(
    "form",
    { class: "speakers", onsubmit: save, oninput: touch },
    h("h2", {}, "Speakers"),
    h("ul", {}, cast.speakers.map(member)),
    h("button", { class: "primary" }, "Save names"),
  );
  return boxes.length > 0 && form;
}
