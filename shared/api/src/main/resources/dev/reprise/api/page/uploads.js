import { upload } from "./api.js";
import { changed, fill, h, sentence } from "./dom.js";

const list = document.querySelector("#uploads");
let inTurn = Promise.resolve();

export function acceptFiles() {
  const picker = document.querySelector("#files");
  document.querySelector("#add").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    [...picker.files].forEach(take);
    picker.value = "";
  });
  const dropping = (on) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", on);
  };
  addEventListener("dragover", dropping(true));
  addEventListener("dragleave", dropping(false));
  addEventListener("drop", dropping(false));
  addEventListener("drop", (event) => [...event.dataTransfer.files].forEach(take));
  addEventListener("beforeunload", (event) => list.querySelector("progress") && event.preventDefault());
}

function take(file) {
  const row = list.appendChild(h("li"));
  const show = (...rest) => fill(row, h("b", { dir: "auto" }, file.name), rest);
  const button = (label, onclick) => h("button", { onclick }, label);
  const skip = () => button("Skip", () => row.remove());

  async function send(copy, replace, bar) {
    const name = copy === 1 ? file.name : file.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    const reply = await upload(file, name, replace, (share) => (bar.value = share));
    if (reply.status === 202) {
      row.remove();
      changed();
    } else if (reply.status !== 409) {
      throw new Error(reply.error);
    } else if (copy > 1) {
      await send(copy + 1, false, bar);
    } else {
      show(
        h("span", {}, "Another file has this name."),
        button("Keep both", () => queue(2, false)),
        button("Replace it", () => queue(1, true)),
        skip(),
      );
    }
  }

  function queue(copy, replace) {
    const bar = h("progress", { value: 0, "aria-label": "Sent" });
    show(bar);
    inTurn = inTurn
      .then(() => send(copy, replace, bar))
      .catch((error) => show(h("span", { class: "problem" }, sentence(error.message)), skip()));
  }

  queue(1, false);
  location.hash = "#/";
}
