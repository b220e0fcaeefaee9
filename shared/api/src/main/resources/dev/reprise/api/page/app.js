import { showDocument } from "./document.js";
import { fill, h, say, sentence } from "./dom.js";
import { showLibrary } from "./library.js";
import { showSearch } from "./search.js";
import { acceptFiles } from "./uploads.js";

const main = document.querySelector("main");
const box = document.querySelector("[name=q]");
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const place = new URL(location.hash.slice(1) || "/", location.origin);
  const [, page, id] = place.pathname.split("/");
  // A view that is left in mid-request draws into an element that is no longer shown.
  const view = h("div");
  fill(main, view);
  if (document.activeElement !== box) main.focus({ preventScroll: true });
  fill(document.querySelector("#notice"));
  scrollTo(0, 0);
  try {
    if (page === "search") {
      box.value = place.searchParams.get("q") ?? "";
      await showSearch(view, place.searchParams);
    } else if (page === "documents") {
      await showDocument(view, id, Number(place.searchParams.get("t") ?? NaN), leaving.signal);
    } else {
      box.value = "";
      await showLibrary(view, leaving.signal);
    }
  } catch (error) {
    fill(view, h("p", { class: "problem", role: "alert" }, sentence(error.message)));
  }
}

box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const hash = box.value.trim() ? `#/search?${new URLSearchParams({ q: box.value })}` : "#/";
  if (location.hash === hash) route();
  else location.hash = hash;
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    box.select();
  }
});
addEventListener("unhandledrejection", (event) => say(event.reason.message));
addEventListener("hashchange", route);
acceptFiles();
route();
