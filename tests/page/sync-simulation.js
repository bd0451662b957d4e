// Two players' devices through a seeded week of cuts, repeats, reordering, cleared storage and wrong clocks.

import { isWon, legal } from "../../src/pasyans/page/core/rules.js";
import { resultsOf } from "../../src/pasyans/page/history/results.js";
import { figuresOf } from "../../src/pasyans/page/history/statistics.js";
import { Device, idle, Network } from "./devices.js";

const YEAR = 365 * 24 * 60 * 60 * 1000;

/** `win` is a record that wins. Returns what each device ends with, and what it must have. */
export async function simulateWeek({ url, cookies, win, seed, events }) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const any = (items) => items[below(items.length)];
  const network = new Network(url);
  const devices = [0, 1, 2].map(() => new Device(network, cookies[0]));
  for (const device of devices) await device.openTab();
  await network.drain();

  // Kept by the moves alone, so as to owe nothing to the version vectors that are under test.
  let promises = [];
  const owners = {};
  const everRemoved = [];
  const seen = { wins: 0, removals: 0, clearings: 0, losses: 0 };
  const promise = (tab, id, what) => promises.push({ device: tab.device, id, ...what, safe: false });

  function move(tab, session, action) {
    const { moves, cursor } = session.game.line;
    // Undone moves go with the next one, by the player's own choice.
    const isDropped = (made) => made.length > cursor && made.every((move, index) => move === moves[index]);
    promises = promises.filter((one) => !(one.id === session.id && one.moves && !one.won && isDropped(one.moves)));
    session.act(action);
    const won = isWon(session.game.position);
    seen.wins += Number(won);
    promise(tab, session.id, { moves: session.game.made, won });
  }

  const actions = {
    async deal(tab) {
      const player = await tab.store.read(async ({ current }) => current.player);
      if (player) owners[tab.deal(win).id] = player;
    },
    async open(tab) {
      const ids = (await tab.store.summaries()).map(({ id }) => id);
      const id = any(Object.keys(owners).filter((id) => ids.includes(id)));
      if (id) await tab.open(id);
    },
    move(tab, session) {
      const action = any(legal(session.game.position));
      if (action) move(tab, session, action);
    },
    playWell(tab, session) {
      const isOnTheWay = () => session.game.made.every((move, index) => move === win.moves[index]);
      while (!isOnTheWay()) session.act("undo");
      for (const action of win.moves.slice(session.game.line.cursor).slice(0, any([3, 999])))
        move(tab, session, action);
    },
    undo: (_, session) => session.game.can("undo") && session.act("undo"),
    redo: (_, session) => session.game.can("redo") && session.act("redo"),
    retry(tab, session) {
      tab.session = session.branch(below(session.game.line.cursor));
      const action = any(legal(tab.session.game.position));
      if (action) move(tab, tab.session, action);
    },
    help(tab, session) {
      session.markHelp("hint");
      promise(tab, session.id, { help: "hint" });
    },
    async remove(tab, session) {
      if (!tab.store.shows(session.profile)) return;
      await tab.store.remove([session.id]);
      promise(tab, session.id, { deleted: true });
      everRemoved.push(session.id);
      seen.removals++;
    },
    wake: (tab) => void tab.sync.refresh(),
    async reload(tab) {
      tab.close();
      await tab.device.openTab();
    },
    secondTab: ({ device }) => device.tabs.length < 2 && device.openTab(),
    async clear({ device }) {
      // What had never left that browser goes with it.
      promises = promises.filter((one) => one.device !== device || one.safe);
      if (below(2)) for (const tab of [...device.tabs]) tab.close();
      device.clear();
      await device.openTab();
      seen.clearings++;
    },
    wrongClock({ device }) {
      device.clock += (below(7) - 3) * YEAR;
    },
    lend({ device }) {
      device.cookie = any(cookies);
    },
  };
  const withGame = { move: 14, playWell: 3, undo: 4, redo: 1, retry: 1, help: 1, remove: 0.3 };
  const always = { deal: 1.5, open: 6, wake: 8, reload: 1, secondTab: 1, clear: 0.4, wrongClock: 1, lend: 0.5 };
  const weighted = (weights) => Object.entries(weights).flatMap(([name, weight]) => Array(weight * 10).fill(name));
  const [whilePlaying, whileNot] = [weighted({ ...withGame, ...always }), weighted({ ...always, deal: 6 })];

  async function settle() {
    for (const cookie of [...cookies, ...cookies]) {
      for (const device of devices) device.cookie = cookie;
      for (const tab of devices.flatMap(({ tabs }) => tabs)) tab.sync.refresh();
      await network.drain();
    }
    for (const one of promises) one.safe = true;
  }

  for (let event = 1; event <= events; event++) {
    const tab = any(any(devices).tabs);
    await actions[any(tab.session ? whilePlaying : whileNot)](tab, tab.session);
    await idle();
    for (let count = below(3); count && network.packets.length; count--) {
      const [packet, fate] = [any(network.packets), below(10)];
      if (fate === 0) network.repeat(packet);
      seen.losses += Number(fate > 7);
      await (fate > 7 ? network.lose(packet) : network.carry(packet));
    }
    if (event === Math.floor(events / 2)) {
      await network.drain();
      await settle();
    }
  }
  await network.drain();
  await settle();

  const ends = [];
  for (const cookie of cookies) {
    for (const device of devices) device.cookie = cookie;
    const tabs = devices.flatMap(({ tabs }) => tabs);
    for (const tab of tabs) tab.sync.refresh();
    await network.drain();
    const views = tabs.map(async (tab) => ({
      player: await tab.store.read(async ({ current }) => current.player),
      state: tab.sync.state,
      documents: await tab.documents(),
      figures: figuresOf(resultsOf(await tab.store.summaries())),
    }));
    ends.push(await Promise.all(views));
  }
  const removed = promises.filter(({ deleted }) => deleted).map(({ id }) => id);
  return { ends, owners, seen, removed, everRemoved, promises: promises.map(({ device: _, ...rest }) => rest) };
}
