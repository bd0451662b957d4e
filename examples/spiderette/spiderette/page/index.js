import { registerGame } from "../../../page/core/registry.js";
import { fate } from "../../fate/page/index.js";
import { shuffledDeck } from "../../fate/page/rules.js";

registerGame({
  ...fate,
  name: "spiderette",
  sample: ["5H", "4H", "3H", "2H", "AH"],
  layOut(number, options) {
    const stock = shuffledDeck(number, options);
    const columns = [1, 2, 3, 4, 5, 6, 7].map((size) => stock.splice(0, size));
    return { columns, stock };
  },
});
