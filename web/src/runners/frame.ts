// The script of the sandboxed frame. It only starts and ends workers, which inherit its policy.

import type { FromRunner, ToFrame } from "./messages";

const workers = new Map<number, Worker>();
const addresses = new Map<string, string>();

function start(source: string, files: Uint8Array[], port: MessagePort): Worker | null {
  const address =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  addresses.set(source, address);
  try {
    const worker = new Worker(address);
    worker.postMessage(files, [port]);
    return worker;
  } catch (error) {
    port.postMessage({ is: "broken", why: String(error) } satisfies FromRunner);
    return null;
  }
}

addEventListener("message", ({ source, data, ports: [port] }: MessageEvent<ToFrame | "ping">) => {
  if (source !== parent) return;
  if (data === "ping") {
    parent.postMessage("pong", "*");
  } else if ("stop" in data) {
    workers.get(data.stop)?.terminate();
    workers.delete(data.stop);
  } else if (port) {
    const worker = start(data.source, data.files, port);
    if (worker) workers.set(data.start, worker);
  }
});
