// Who keeps hitting whom tonight.

import { h } from "../lib/dom.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";
import { boxedName } from "../ui/names.js";
import { avatar } from "../ui/people.js";

/** @param {Sent.HitsView[]} hits @param {Pick<Player, "id" | "name" | "avatar">[]} people */
export function whoHitsWhom(hits, people) {
  const personOf = (/** @type {string} */ id) => people.find((person) => person.id === id);
  const rows = hits.flatMap(({ by, target, times, cards }) => {
    const [hitter, victim] = [personOf(by), personOf(target)];
    if (!hitter || !victim) return [];
    const label = t("award.on", { name: hitter.name, target: victim.name });
    return h(
      "li",
      { key: `${by} ${target}` },
      h(
        "span.feud",
        { role: "img", "aria-label": label },
        [avatar({ avatar: hitter.avatar }, "gloat"), boxedName("hits", hitter, people), icon("arrow")],
        [avatar({ avatar: victim.avatar }, "wince"), boxedName("hits", victim, people)],
      ),
      h("small", null, t("fame.hits.times", { count: times }), " · ", t("cards", { count: cards })),
    );
  });
  return rows.length ? [h("h3", null, t("fame.hits")), h("ol.hits", null, rows)] : [];
}
