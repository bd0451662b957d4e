// The dialog for a new deal: the game's options, the kind of deal, and a number or a link if the player has one.

import { aria, element, setText } from "../browser/dom.js";
import { readNumber, readRules } from "../core/deal.js";
import { importOrRefuse, problemOf } from "../core/refusal.js";
import { gameNamed } from "../core/registry.js";
import { allowedPicks, PICKS, pickFor, rememberPick } from "../deals/picks.js";
import { readDeal, readMoves, splitMoves } from "../links/parse.js";
import { describeRules, errorMessage, everyCatalogue, t } from "../texts/texts.js";
import { openDialog } from "../widgets/dialog.js";
import { choiceField, problemLine } from "../widgets/fields.js";

/**
 * @param {import("../core/position.js").Deal} present its options are offered again
 * @param {object} router either way of dealing throws a refusal, for the dialog to show
 * @param {(request: import("../core/deal.js").DealRequest, stillWanted: () => boolean) => Promise<void>} router.deal
 * @param {(address: import("../links/parse.js").DealAddress, stillWanted: () => boolean) => Promise<void>} router.openLink
 */
export function askForDeal({ game, rules }, router) {
  const chosen = { ...rules };
  const dealRequest = () => ({ game, rules: chosen, number: numberBox.value.trim() || undefined });
  const options = Object.entries(gameNamed(game).options).map(([name, values]) => {
    const texts = { legend: t(`option.${name}`, { game }), note: t(`option.${name}.note`, { game }) };
    const label = (/** @type {unknown} */ value) => t(`option.${name}.${value}`, { game });
    return choiceField({ name, values, chosen: rules[name], label, ...texts }, (value) => {
      chosen[name] = value;
    });
  });
  const numberBox = Object.assign(element("input"), { id: "number", inputMode: "numeric", autocomplete: "off" });
  numberBox.placeholder = t("label.number.placeholder");
  aria(numberBox, { describedby: "deal-problem" });
  const label = Object.assign(element("label", "", t("label.number")), { htmlFor: "number" });
  const problem = Object.assign(problemLine(), { id: "deal-problem" });
  const submit = Object.assign(element("button", "button primary", t("action.deal")), { id: "deal", autofocus: true });
  const numberNote = aria(element("small", "", t("label.number.note")), { live: "polite" });
  const numberField = element("div", "field number", label, numberBox, numberNote);
  const picks = dealKindField(dealRequest);
  const foot = element("div", "foot", problem, submit);
  const form = element("form", "", ...options, gameNamed(game).hasDealLists && picks.field, numberField, foot);
  const dialog = openDialog({ id: "new-deal", title: t("action.new") }, form);

  /** @param {string} text @param {boolean} blamesNumber */
  function showProblem(text, blamesNumber) {
    problem.textContent = text;
    aria(numberBox, { invalid: blamesNumber || null });
  }

  /** A link brings its own game and rules, which then show in place of the choices. */
  async function showPasted() {
    const text = numberBox.value;
    const found = await pastedAddress(text)
      .then((address) => address && describe(address))
      .catch((error) => void problemOf(error));
    if (text !== numberBox.value) return;
    form.classList.toggle("pasted", Boolean(found));
    setText(numberNote, found ?? t("label.number.note"));
  }

  // Not `change`, which the box sends when it loses the focus, and so after the error that it has caused.
  form.oninput = () => showProblem("", false);
  numberBox.oninput = form.onchange = picks.update;
  numberBox.addEventListener("input", showPasted);
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    showProblem("", false);
    try {
      const address = await pastedAddress(numberBox.value);
      await (address ? router.openLink(address, () => dialog.open) : router.deal(dealRequest(), () => dialog.open));
    } catch (error) {
      const found = problemOf(error);
      // The dialog's own choices are always sound.
      const blamesNumber = ["bad_number", "bad_rules", "bad_move"].includes(found.reason);
      showProblem(errorMessage(found), blamesNumber);
      submit.disabled = false;
      (blamesNumber ? numberBox : submit).focus();
    }
  };
}

/**
 * The choice of any, winnable, easy, medium or hard. It always shows what would be dealt.
 * @param {() => import("../core/deal.js").DealRequest} dealRequest what the rest of the dialog asks for; call `update` as it changes
 */
function dealKindField(dealRequest) {
  const label = (/** @type {string} */ pick) => t(`pick.${pick}`);
  const field = choiceField({ name: "pick", legend: t("pick.legend"), values: PICKS, chosen: "any", label }, (pick) =>
    rememberPick(dealRequest().game, pick),
  );
  const note = aria(Object.assign(element("small"), { id: "pick-note" }), { live: "polite" });
  field.id = "pick";
  aria(field, { describedby: note.id }).append(note);

  function update() {
    const [pick, open] = [pickFor(dealRequest()), allowedPicks(dealRequest())];
    for (const input of field.querySelectorAll("input")) {
      input.checked = input.value === pick;
      input.disabled = !open.includes(input.value);
    }
    const about = open.length === PICKS.length ? "note" : "ungraded";
    setText(note, t(dealRequest().number ? "pick.numbered" : `pick.${pick}.${about}`));
  }

  update();
  return { field, update };
}

/** A messenger may cut a long link short. Its deal is still good. @param {string} text */
async function pastedAddress(text) {
  if (!/\p{L}/u.test(text)) return null;
  const { readPasted } = await importOrRefuse(import("../links/pasted.js"));
  const address = await readPasted(text, everyCatalogue);
  if (!address?.moves) return address;
  const deal = readDeal(address.dealRequest);
  try {
    readMoves(deal, address.moves);
    return address;
  } catch {
    return { ...address, moves: undefined, isDamaged: true };
  }
}

/** @param {import("../links/parse.js").DealAddress & {isDamaged?: boolean}} address */
function describe({ dealRequest: { game, rules, number = "" }, moves = "", isDamaged }) {
  const name = `${t(`game.${game}`)} · ${t("deal.numbered", { number: readNumber(number) })}`;
  const count = splitMoves(moves).length;
  const position = isDamaged ? t("share.damaged") : count ? t("share.position", { count }) : "";
  return `${name}: ${describeRules(game, readRules(game, rules))}. ${position}`.trim();
}
