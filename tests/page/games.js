// Registers the rules of the built-in games. The rest of their descriptions needs a DOM.

import fate from "../../src/pasyans/games/fate/page/rules.js";
import harp from "../../src/pasyans/games/harp/page/rules.js";
import { registerRules } from "../../src/pasyans/page/core/registry.js";

for (const rules of [harp, fate]) registerRules({ ...rules, hasEngine: true, hasDealLists: true });
