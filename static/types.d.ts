// The shapes that JSDoc comments refer to. docs/protocol.md describes the server's.

type Side = "light" | "dark";
type Value = string | number | boolean;
type Chosen = Record<string, Value>;
// The rules that the page reads by name. It draws all others from the catalogue.
type Rules = Chosen & {
  deck: string;
  scoring: string;
  target_score: number;
  seats: number;
  teams: number;
  turn_seconds: number;
  catch_cards: number;
  catch_seconds: number;
  knockout_at: number;
};
type Kind = { face: string; side: Side; points: number; draws: number; can_be_blocked: boolean; sheds: boolean };
type Rule = {
  name: string;
  default: Value;
  values: Value[];
  group: string;
  unit: string | null;
  example: string[];
  clashes: { why: string; when: Record<string, Value[]> }[];
  implies: Record<string, Chosen>;
  adds: Record<string, Kind[]>;
};
type Catalogue = {
  rules: Rule[];
  presets: { name: string; rules: Chosen }[];
  decks: { deck: string; edition: string; defaults: Chosen; kinds: Kind[]; has_zero: boolean }[];
  numbers: Record<string, number>;
};

type Move = { type: string; card?: string; color?: string; target?: number; uno?: boolean; more?: boolean };
type Command = Move & { [field: string]: unknown };
type Player = {
  id: string;
  name: string;
  seat: number | null;
  score: number;
  connected: boolean;
  bot: boolean;
  level: string | null;
  stand_in: boolean;
  left: boolean;
  avatar: string;
  team: number | null;
  wins: number;
  ready: boolean;
  sitting_out: boolean;
  head_start: number;
  relaxed: boolean;
  absent: boolean;
  dropped: boolean;
  vouches: boolean;
};
type Room = {
  code: string;
  status: "lobby" | "playing" | "round_over" | "game_over";
  host: string;
  round: number;
  locked: boolean;
  rules: Rules;
  players: Player[];
  title: string;
  keep: boolean;
  pace: string;
  paused: string | null;
  match: { number: number; winners: string[] };
  terms: { scoring: string; target: number; round: number };
  result: { winners: string[]; gains: number[] } | null;
  next: {
    players: string[];
    new_match: boolean;
    keeps_totals: boolean;
    obstacle: string | null;
    at: number | null;
  } | null;
  chosen: string[];
  knocks: { number: number; player: string }[];
  held: boolean;
  hurried: boolean;
  you?: string | null;
  knock?: number | null;
};
type TableView = {
  counts: number[];
  top: string | null;
  color: string | null;
  side: Side;
  direction: number;
  turn: number | null;
  phase: "play" | "drawn" | "more" | "color" | "over";
  pending: { count: number; by: number } | null;
  exposed: { seat: number; until: number }[];
  draw_count: number;
  draw_back: string | null;
  commit: string;
  winner: number | null;
  points: number;
  reveal: { hands: string[][]; points: number[][]; leftovers: number[]; seed: string } | null;
  out: number[];
  knocked?: number[];
  places: number[] | null;
};
type Game = TableView & {
  seat: number | null;
  hand: string[];
  backs: (string[] | null)[] | null;
  legal: Move[];
  open: (string[] | null)[] | null;
  deadline: number | null;
  ends_at: number | null;
};
type RoomEvent = {
  type: string;
  seat?: number;
  target?: number;
  card?: string;
  cards?: string[];
  color?: string;
  count?: number;
  why?: string;
  side?: Side;
  bluff?: boolean;
  points?: number;
  player?: string;
  name?: string;
  text?: string;
};
type View = {
  type: "state";
  version: number;
  ack: number;
  now: number;
  you: string | null;
  room: Room;
  game: Game | null;
  events: RoomEvent[];
};
type Frame = View | { type: "refused"; id: number | null; code: string; why?: string } | { type: "pong"; now: number };
type Seated = { code: string; token: string };
type Link = { url: string; qr: string };
type Step = { table: TableView; hands: string[][]; events: RoomEvent[]; by: string | null };
type OpenRound = {
  players: string[];
  ids: string[] | null;
  seed: string;
  commit: string;
  steps: Step[];
  total: number;
};
type Advice = { move: Move; reason: string; color: string | null };
type Review = {
  number: number;
  step: number;
  round: OpenRound;
  pieces: Step[][];
  seat: number;
  remarks: (Advice & { step: number })[] | null;
};
type Journal = { version: number; chat: RoomEvent[]; log: RoomEvent[] };
type Chronicle = {
  matches: {
    number: number;
    winners: string[];
    scoring: string;
    target: number;
    rounds: {
      number: number;
      round: number;
      scores: Record<string, number>;
      gains: Record<string, number>;
      winners: string[];
      at: number;
      has_replay: boolean;
    }[];
  }[];
  people: { id: string; name: string; avatar: string; wins: number; feats: Record<string, number> }[];
  next: number | null;
};
type Sheet =
  | { name: "menu" | "rules" | "invite" | "talk" | "log" | "players" | "me" | "table" | "keep" | "history" }
  | { name: "player"; player: string }
  | { name: "confirm"; title: string; warning: string; label: string; act: () => void }
  | { name: "transfer"; link: Link };

// biome-ignore lint/suspicious/noExplicitAny: attributes, handlers and styles share one bag
type Props = Record<string, any>;
type VNode = { tag: string; props: Props; children: Child[] };
type Child = VNode | string | number | false | null | undefined;
type Children = (Child | Child[])[];
