// What a party's socket and routes give. docs/parties.md describes it.

type PartyRow = {
  player: string;
  name: string;
  points: number;
  place: number;
  tie: string | null;
  wins: number;
  leftover: number;
  missing: boolean;
  finalist: boolean;
  avatar?: Player["avatar"];
  relaxed?: boolean;
  asks_relaxed?: boolean;
  forgotten?: boolean;
};
type OwnRow = PartyRow & {
  last: { heat: number; place: number | null; points: number } | null;
  table: string | null;
  done: boolean;
};
type GuestHere = OwnRow & { token: string; hasLeft: boolean };
type PartyTable = { code: string; players: string[]; done: boolean; winner: string | null };
type Party = {
  code: string;
  version: number;
  now: number;
  title: string;
  status: "gathering" | "heat" | "break" | "final" | "over";
  heat: number;
  heats: number;
  table_size: number;
  finalists: number;
  rules: Chosen;
  guests: number;
  playing: number;
  next_at: number | null;
  winners: string[];
  newest: string[];
  tables: PartyTable[];
  standings: PartyRow[];
  own: OwnRow | null;
  company: OwnRow[];
  locked: boolean;
  erasures: number;
  minutes: number | null;
  ends_by: number | null;
  paused: boolean;
  early: boolean;
  classroom: boolean;
  organiser: boolean;
  /** The rest is for the organiser. */
  would_win?: string[];
  knocks?: { number: number; player: string }[];
  askers?: Sent.AskerView[];
  undisputed?: number[];
};
/** What a request with a token is told besides. */
type PartyCaller = { own: OwnRow | null; knock: number | null; removed: boolean };
/** Someone on this device who is on their way in. `spot` is where their token is pending. */
type PartyEntry = {
  spot: string;
  namesake?: { id: string; name: string; avatar?: Player["avatar"]; typed: string };
  knock?: number;
  note?: "refused" | "removed" | "lost";
  removed?: boolean;
};
/** The part of `state.party` that starts unset, and so costs a first visit nothing. */
type PartyDoorState = {
  entry?: PartyEntry | null;
  /** The guest whose name the organiser is typing, and who was shown as the newest then. */
  renaming?: { player: string; onTop: string[] } | null;
  /** As last heard. */
  erasures?: number;
  /** Its socket has closed for good, and is opened again only when its page is. */
  hasEnded?: boolean;
  /** What has happened to it while another page was shown. */
  news?: string;
};
type TableProgress = { code: string; cards: Record<string, number>; ends_at: number | null };
type PartyNews = (Party & { type: "party" }) | { type: "progress"; tables: TableProgress[] };
type PartyTerms = {
  numbers: Record<"table_size" | "heats" | "finalists", { least: number; most: number; usual: number }>;
  minutes: { usual: number };
  clocks: Record<string, number>;
  break_seconds: number;
};
type StoredParty = {
  guest?: string;
  /** By player, the tokens of the device's other guests. */
  company?: Record<string, string>;
  /** The same for those who have left or were removed, and may come back to their points. */
  left?: Record<string, string>;
  /** By player, the names of them all as the page last showed them. */
  names?: Record<string, string>;
  /** They have all left, and keep their points. */
  hasLeft?: boolean;
  organiser?: string;
  /** The code of the room from which it was thrown. */
  room?: string;
  title?: string;
  at?: number;
};
