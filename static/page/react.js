// All that follows from a change of the store besides the picture. It runs after each drawing.

import { find } from "../lib/dom.js";
import { SITE } from "../lib/site.js";
import { lookUnderFinger } from "../lib/tap-gate.js";
import { DURATIONS } from "../lib/time.js";
import { caresForAddress, mayTypeAddress } from "../lobby/invitation/invitation.js";
import { needsMenus } from "../menu/sheet.js";
import { loadPart } from "../net/parts.js";
import { keepHistory } from "../room/back-button.js";
import { holdBots } from "../room/hold.js";
import { isListening, speak } from "../room/screen-reader.js";
import { exposures, isFixedTable, isShared, me, secondsTo, whyClosed } from "../store/queries.js";
import { recall } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { measureArena } from "../table/arena/arena.js";
import { revealCard } from "../table/hand.js";
import { noteTip } from "../table/tips.js";
import { measureNames } from "../ui/names.js";
import { callAttention } from "./attention.js";
import { keepAwake } from "./wake-lock.js";

const RACE_TICK_MS = 200;

let ticker = 0;

const isPoorLine = () => state.view && me(state.view)?.poor_line;

/** The late parts that this screen shows something of, or soon will. */
function wantedParts() {
  const { screen, view, sheet, lingering } = state;
  const room = screen.name === "join" ? screen.room : view?.room;
  const isAtTable = screen.name === "table";
  const nearsTheEnd = lingering || view?.game?.counts.includes(1); // loading would stutter the win's scene
  const showsInvitation = find(".invitation");
  const showsKeeping = room?.keep && (!isAtTable || sheet);
  const asksForAddress = showsInvitation && mayTypeAddress();
  return {
    advice: state.hint,
    answers: isListening(),
    askers: view?.room.knocks[0] || view?.room.askers[0],
    asking: screen.name === "join" && whyClosed(screen.room),
    chat: sheet?.name === "talk",
    ended: screen.name === "join" && recall().former[state.code],
    evening: !isAtTable && room?.next_evening,
    fixedTable: isAtTable && lingering && room && isFixedTable(room),
    history: sheet?.name === "history",
    hostQuestions: state.wantRelaxed[0] || room?.host_passes_at || room?.host !== room?.own_host,
    listener: isListening(),
    menus:
      (sheet && needsMenus(sheet)) || (view && isShared(view) && (screen.name === "lobby" || sheet?.name === "talk")),
    moreRules: state.moreRules,
    party: room?.moved_to || recall().attending,
    poorLine: isPoorLine(),
    reach: asksForAddress || (caresForAddress() && (showsInvitation || showsKeeping || SITE.sharing)),
    rulebook: sheet?.name === "rules",
    scenes: view,
    scores: isAtTable && nearsTheEnd && room && !isFixedTable(room) && !room.party,
    typedAddress: asksForAddress,
  };
}

function fetchWhatIsShown() {
  for (const [name, isWanted] of Object.entries(wantedParts()))
    if (isWanted) loadPart(/** @type {import("../net/parts.js").PartName} */ (name));
  const { parts, sheet, view } = state;
  parts.menus?.fetchScreenPass();
  if (view && sheet?.name === "history") parts.history?.followHistory(view.room);
}

/** How soon something on the page changes by the clock alone, or 0 for never. */
function nextTick() {
  const { room, game } = state.view ?? {};
  if (game && exposures(game).length) return RACE_TICK_MS;
  const hasClock = game?.deadline || game?.ends_at || room?.next?.at || room?.host_passes_at;
  if (hasClock || find("[data-passes], [role=timer], .party-screen")) return DURATIONS.tick;
  return secondsTo(game?.hurry_at ?? room?.next?.hurry_at ?? 0) * 1000;
}

export function react() {
  measureArena();
  measureNames();
  state.parts.scenes?.followScreen();
  revealCard();
  lookUnderFinger();
  keepHistory(!state.choices && Boolean(find(".picker")));
  speak();
  noteTip();
  callAttention();
  keepAwake(!find(".door"));
  holdBots();
  if (isPoorLine()) state.parts.poorLine?.tellOnce();
  fetchWhatIsShown();
  state.parts.party?.afterDrawing();
  state.parts.partySetup?.takeClocksOfPreset();
  clearTimeout(ticker);
  const delay = nextTick();
  if (delay) ticker = setTimeout(set, delay);
}
