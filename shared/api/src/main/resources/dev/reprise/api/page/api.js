export function address(path, parameters = {}) {
  const query = new URLSearchParams(parameters).toString();
  return `/v1/${path}${query && "?"}${query}`;
}

async function call(url, options) {
  const reply = await fetch(url, options).catch(() => {
    throw new Error("Reprise is not answering. Check that `reprise serve` still runs");
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}

export const get = async (path, parameters) => (await call(address(path, parameters))).json();

export const text = async (path, parameters) => (await call(address(path, parameters))).text();

export const send = async (method, path, body) =>
  (await call(address(path), { method, body: body && JSON.stringify(body) })).json();

/** All pages of a list that is paged by time. */
export async function whole(path, field) {
  const all = [];
  for (let from = "0"; from; ) {
    const page = await get(path, { from });
    all.push(...page[field]);
    from = page.next;
  }
  return all;
}

export const thumbnail = (id, ns) =>
  address(`documents/${id}/thumbnail`, ns === undefined ? {} : { at: (ns / 1e9).toFixed(9) });

/** Not `fetch`, which cannot tell how much has been sent. */
export function upload(file, name, replace, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", address("uploads", { name, replace }));
    request.responseType = "json";
    request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onload = () => resolve({ status: request.status, ...request.response });
    request.onerror = () => reject(new Error("it could not be sent. Check that it is a file, and that Reprise still runs"));
    request.send(file);
  });
}
