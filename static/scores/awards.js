// A round's awards. The server has chosen them.

import { h } from "../lib/dom.js";
import { proper } from "../lib/text.js";
import { openReplay } from "../replay/actions.js";
import { art } from "../scenes/props.js";
import { reader } from "../store/queries.js";
import { t } from "../store/words.js";
import { animal } from "../ui/avatars.js";
import { icon } from "../ui/icons.js";
import { briefName } from "../ui/names.js";
import { personOf } from "../ui/outcome.js";

/** Its emblem, and the mood of who earned it. @type {Record<Sent.AwardView["award"], [string, Mood]>} */
export const AWARD_LOOKS = {
  revenge: ["glove", "gloat"],
  comeback: ["bolt", "cheer"],
  biggest_hit: ["star", "gloat"],
  quickest_catch: ["net", "gloat"],
  so_close: ["flag", "sweat"],
};

/** @param {Sent.AwardView} award */
export function valueText({ award, value }) {
  if (award === "quickest_catch") return t("award.seconds", { count: Math.max(1, Math.round(value / 100)) / 10 });
  if (award === "so_close") return t("award.so_close.value");
  return award === "comeback" ? t("award.comeback.value", { count: value }) : `+${value}`;
}

/** @param {Sent.AwardView} award @param {(id: string) => string} nameOf */
export const whoText = ({ player, target }, nameOf) =>
  target ? t("award.on", { name: nameOf(player), target: nameOf(target) }) : proper(nameOf(player));

/** @param {View} view @param {boolean} opensReplay at its moment, when tapped */
export function awards(view, opensReplay) {
  const { room } = view;
  const fullName = (/** @type {string} */ id) => personOf(room, id).name;
  /** @param {string} id */
  const shown = (id) => (id === reader(view)?.id ? t("table.you") : h("bdi", null, briefName(room, fullName(id))));
  /** @param {Sent.AwardView} award */
  function card(award) {
    const [{ player, target, step }, [emblem, mood]] = [award, AWARD_LOOKS[award.award]];
    const [title, value] = [t(`award.${award.award}`), valueText(award)];
    const label = `${title}: ${whoText(award, fullName)}, ${value}`;
    return h(
      opensReplay ? "button.award" : ".award",
      { key: award.award, onclick: opensReplay ? () => openReplay(room.round, step) : null },
      h("span.unseen", null, label),
      h(
        "span.deed-pictured",
        null,
        animal(personOf(room, player).avatar, mood),
        art(emblem),
        target && animal(personOf(room, target).avatar, "wince"),
      ),
      h("b", { "aria-hidden": true }, title),
      h(
        "small",
        { "aria-hidden": true },
        h("span", null, shown(player), target && icon("arrow"), target && shown(target)),
        " ",
        h("span", null, value),
      ),
    );
  }
  return Boolean(room.result?.awards.length) && h(".awards", null, room.result?.awards.map(card));
}
