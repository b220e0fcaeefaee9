import { address, get, send, text, thumbnail, whole } from "./api.js";
import { changed, clock, fileName, fill, h, keepUp, seconds, sentence } from "./dom.js";
import { badge, isBusy, problems, stages } from "./progress.js";
import { speakerForm } from "./speakers.js";
import { timeline } from "./timeline.js";
import { transcript } from "./transcript.js";

export async function showDocument(view, id, startS, signal) {
  const path = `documents/${id}`;
  let status = await get(path);
  document.title = `${fileName(status.name)} – Reprise`;
  const [facts, actions, state, screen, map, about, people, words] = ["facts", "actions", "state", "screen", "", "", "", "words"].map((name) => h("div", { class: name }));
  fill(
    view,
    h("div", { class: "heading" }, h("div", {}, h("h1", { dir: "auto", title: status.name }, fileName(status.name)), facts), actions),
    state,
    h("div", { class: "reader" }, h("div", { class: "stage" }, screen, map), words, h("div", { class: "aside" }, about, people)),
  );

  let player;
  let followers = [];
  const follow = () => followers.forEach((each) => each.follow(player.currentTime * 1e9));
  const seek = (ns) => {
    player.currentTime = seconds(ns);
    follow();
  };

  async function showContent() {
    const isTimed = ["audio", "video"].includes(status.type);
    const [insights, cast, lines, shots] = await Promise.all([
      Promise.all(["summary", "chapters"].map((name) => get(`${path}/insights/${name}`))),
      isTimed && get(`${path}/speakers`),
      isTimed && whole(`${path}/transcript`, "lines"),
      isTimed && whole(`${path}/shots`, "shots"),
    ]);
    const [summary, chapters] = [insights[0].value?.text, insights[1].value?.chapters ?? []];
    fill(about, summary && h("section", {}, h("h2", {}, "Summary"), h("p", { dir: "auto" }, summary)));
    if (status.type === "picture") {
      fill(screen, h("img", { src: thumbnail(id), alt: fileName(status.name) }));
    } else if (status.type === "text") {
      fill(screen, h("pre", { dir: "auto" }, await text(`${path}/export`, { format: "txt" })));
    } else {
      player ??= makePlayer(status, startS, follow, screen);
      followers = [timeline(status.duration_ns, { shots, lines, chapters, cast }, seek), transcript(path, lines, cast, seek)];
      fill(map, followers[0].element);
      followers[1].showIn(words);
      fill(people, speakerForm(path, cast, seek));
      follow();
    }
    fill(actions, buttons(path, status, cast, chapters));
  }

  let shown;
  await keepUp(signal, async () => {
    status = await get(path);
    fill(facts, badge(status), status.duration_ns > 0 && clock(status.duration_ns));
    fill(state, isBusy(status) && stages(status), problems(status), status.notes.map((note) => h("p", { class: "facts" }, sentence(note))));
    const version = [status.revision, status.state, status.trouble].join();
    const isTyping = view.querySelector("textarea, form.touched");
    if (version !== shown && !isTyping) {
      if (status.state !== "discarded" && Object.keys(status.outputs).length) {
        await showContent();
      } else {
        [screen, map, about, people, words].forEach((part) => fill(part));
        player = undefined;
        fill(actions, buttons(path, status));
      }
      shown = version;
    }
    return isBusy(status) ? 500 : 5000;
  });
}

function makePlayer(status, startS, follow, screen) {
  const player = h(status.type, {
    controls: true,
    playsinline: true,
    preload: "metadata",
    poster: status.type === "video" && thumbnail(status.id),
    src: address(`documents/${status.id}/media`),
    ontimeupdate: follow,
    onerror: () => screen.append(h("p", { class: "problem" }, "This browser cannot play the file, or it has moved.")),
  });
  fill(screen, player);
  if (startS >= 0) {
    player.currentTime = startS;
    // A browser may refuse to start by itself. The player then waits at the right second.
    player.play().catch(() => {});
  }
  return player;
}

function buttons(path, status, cast, chapters) {
  const act = (verb) => send("POST", `${path}/${verb}`).then(changed);
  const formats = chapters && [
    ["txt", "Text"],
    ["md", "Markdown"],
    ["json", "JSON"],
    ...(cast ? [["srt", "SRT subtitles"], ["vtt", "VTT subtitles"]] : []),
    cast && chapters.length && ["chapters", "Chapters"],
    cast?.speakers?.length && ["rttm", "Speaker turns"],
    status.type === "video" && ["shots", "Shots"],
  ];
  const link = ([format, label]) => h("a", { href: address(`${path}/export`, { format }), download: true }, label);
  const canRetry = status.trouble || status.state === "failed" || (status.degraded && !isBusy(status));
  const discard = () => confirm("Take this document out of search? Adding its file again brings it back.") && act("discard");
  return status.state !== "discarded" && [
    formats && h("details", { class: "menu" }, h("summary", {}, "Export"), h("div", {}, formats.filter(Boolean).map(link))),
    canRetry && h("button", { onclick: () => act("retry") }, "Retry"),
    h("button", { onclick: discard }, "Discard"),
  ];
}
