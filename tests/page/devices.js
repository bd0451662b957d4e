// Browsers without a DOM, on a network whose every packet the test decides. The server is a real one.

import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { dealOf } from "../../src/pasyans/page/core/deal.js";
import { Refusal } from "../../src/pasyans/page/core/refusal.js";
import { Database, inMemory } from "../../src/pasyans/page/history/database.js";
import { currentLine, newDocument } from "../../src/pasyans/page/history/document.js";
import { GameStore } from "../../src/pasyans/page/history/game-store.js";
import { GameSession } from "../../src/pasyans/page/history/session.js";
import { Sync } from "../../src/pasyans/page/sync/sync.js";

const AWAY = { reason: "unavailable", cause: "no_connection" };

// A page tries again when the test says so, and never by its own timer.
const realTimeout = setTimeout;
globalThis.setTimeout = (run, ...rest) => (String(run).includes("#exchangeAll") ? 0 : realTimeout(run, ...rest));

/** The tables are in memory, so all that does not wait for the network is done by then. */
export const idle = () => new Promise((resolve) => setImmediate(resolve));

export class Network {
  /** Requests on their way to the server, and replies on their way back. */
  packets = [];

  constructor(url) {
    this.url = url;
  }

  /** With the cookie that the browser has as it is sent. */
  send(device, request) {
    const sent = { device, cookie: device.cookie, body: JSON.stringify(request) };
    return new Promise((resolve, reject) => this.packets.push({ ...sent, resolve, reject }));
  }

  /** Not by `fetch`, which takes several times the processor time. */
  async post(path, body, cookie) {
    const headers = { "Content-Type": "application/json", ...(cookie && { cookie }) };
    const [response] = await once(http.request(this.url + path, { method: "POST", headers }).end(body), "response");
    const reply = await json(response);
    if (response.statusCode >= 300 || reply.refused?.length) throw new Error(JSON.stringify(reply));
    return { reply, newCookie: response.headers["set-cookie"]?.[0].split(";")[0] };
  }

  /** Takes a request to the server, or a reply to its page. */
  async carry(packet) {
    this.#take(packet);
    if (!packet.reply)
      this.packets.push({ ...packet, ...(await this.post("/api/page/sync", packet.body, packet.cookie)) });
    else {
      if (packet.newCookie && packet.resolve && !packet.cookie) packet.device.cookie = packet.newCookie;
      packet.resolve?.(packet.reply);
    }
    await idle();
  }

  async lose(packet) {
    this.#take(packet);
    packet.reject?.(new Refusal(AWAY));
    await idle();
  }

  /** A copy may reach the server long after its page has given up. */
  repeat({ device, cookie, body }) {
    this.packets.push({ device, cookie, body });
  }

  async drain() {
    await idle();
    while (this.packets.length) await this.carry(this.packets[0]);
  }

  #take(packet) {
    this.packets.splice(this.packets.indexOf(packet), 1);
  }
}

export class Device {
  tabs = [];
  clock = Date.UTC(2026, 11, 29);

  constructor(network, cookie = null) {
    this.network = network;
    this.cookie = cookie;
    this.clear();
  }

  /** Its tabs share it, one transaction at a time. */
  clear() {
    this.storage = new Database(inMemory()).transaction;
  }

  async openTab() {
    const tab = new Tab(this);
    this.tabs.push(tab);
    await tab.store.open();
    tab.sync.run();
    await idle();
    return tab;
  }
}

class Tab {
  session = null;
  /** Why each profile that it showed was left. */
  left = [];

  constructor(device) {
    this.device = device;
    const isOpen = () => device.tabs.includes(this);
    const never = new Promise(() => {});
    this.channel = {
      postMessage: (data) => {
        for (const tab of device.tabs) if (tab !== this) tab.channel.onmessage({ data });
      },
    };
    const database = new Database((mode, work) => (isOpen() ? device.storage(mode, work) : never));
    this.store = new GameStore(database, this.channel, () => ++device.clock);
    this.sync = new Sync(this.store, {
      send: (request) => device.network.send(device, request),
      longestWait: 0,
      settings: { unsent: () => ({}), receive() {} },
    });
    this.store.addEventListener("change", async ({ ids, left, source }) => {
      if (left) this.left.push(left);
      const { session } = this;
      const copy = ids.includes(session?.id) && (await this.store.get(session.id));
      if (copy?.lines) session.follow(copy, source === "here");
    });
  }

  close() {
    this.device.tabs.splice(this.device.tabs.indexOf(this), 1);
  }

  deal({ game, rules, number }) {
    const document = newDocument(dealOf(game, rules, number), "deal", this.store.stamp());
    this.session = new GameSession(this.store, document, document.lines[0]);
    this.session.save();
    return this.session;
  }

  async open(id) {
    const document = await this.store.get(id);
    this.session = new GameSession(this.store, document, currentLine(document));
    return this.session;
  }

  async documents() {
    const ids = (await this.store.summaries()).map(({ id }) => id).sort();
    return Promise.all(ids.map((id) => this.store.get(id)));
  }
}
