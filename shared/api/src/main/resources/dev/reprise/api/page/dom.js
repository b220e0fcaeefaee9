// Users' text reaches the page only as text nodes and attribute values. Nothing here parses HTML.

export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const seconds = (ns) => ns / 1e9;

export function clock(ns) {
  const all = Math.floor(seconds(ns));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(all % 60)}`;
}

export const fileName = (name) => name.slice(name.lastIndexOf("/") + 1) || name;

export const sentence = (reason) => reason[0].toUpperCase() + reason.slice(1);

let noticeTimer;

export function say(text) {
  const notice = document.querySelector("#notice");
  notice.textContent = sentence(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), 8000);
}

/** Draws now, and again after each pause, until the view is left. `draw` gives the pause in ms. */
export async function keepUp(signal, draw) {
  while (!signal.aborted) {
    let wake;
    const woken = new Promise((resolve) => (wake = resolve));
    addEventListener("changed", wake);
    const pause = await draw().catch((error) => {
      if (!signal.aborted) say(error.message);
      return 5000;
    });
    setTimeout(wake, pause);
    await woken;
    removeEventListener("changed", wake);
  }
}

/** Cuts those pauses short. */
export const changed = () => dispatchEvent(new Event("changed"));
