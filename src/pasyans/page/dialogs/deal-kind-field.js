// The new-deal dialog's choice of any, winnable, easy, medium or hard. It always shows what would be dealt.

import { aria, element, setText } from "../browser/dom.js";
import { allowedPicks, PICKS, pickFor, rememberPick } from "../deals/picks.js";
import { t } from "../texts/texts.js";
import { choiceField } from "../widgets/fields.js";

/** @param {() => import("../core/deal.js").DealRequest} dealRequest what the rest of the dialog asks for; call `update` as it changes */
export function dealKindField(dealRequest) {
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
