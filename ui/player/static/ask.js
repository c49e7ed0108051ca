// Asking Python directly, which is quicker than a rerun of the page.

import { unpack } from "./scene.js";

/**
 * Null if Python has nothing to give, and the picture must wait for the rerun.
 * @type {(scene: Scene, what: "sheet" | "ahead", query: Record<string, string>) => Promise<any>}
 */
export async function ask({ secret, version }, what, query) {
  const search = new URLSearchParams({ ...query, version });
  try {
    const address = new URL(`${what}?${search}`, document.baseURI);
    const reply = await fetch(address, { headers: { "X-Tab": secret } });
    return reply.ok ? unpack(new Uint8Array(await reply.arrayBuffer())) : null;
  } catch {
    return null;
  }
}
