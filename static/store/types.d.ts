// The shapes that JSDoc comments refer to. Those under `Sent` are the server's own, in views.d.ts.

type Side = "light" | "dark";
type Mood = "wince" | "gloat" | "sweat" | "cheer" | "cross" | "dazed";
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

type Move = Sent.Move;
// On a shared device, `as` names the player who gives it.
type Command = Move & { as?: string; [field: string]: unknown };
type Player = Sent.PlayerView;
type Room = Sent.RoomView & Partial<Sent.Described>;
type TableView = Sent.TableView;
type Game = Sent.GameView & { seats?: number[] };
type RoomEvent = Sent.RoomEvent;
type View = Omit<Sent.State, "game"> & {
  room: Room;
  may: string[]; // on a shared device, what any of its players may
  game: Game | null;
  // A shared device adds these: its players, the cover, and what the person who has just got it saw last.
  here?: string[];
  cover?: { since: number; isOnTurn: boolean };
  seen?: Game | null;
};
// A room's connection, of one seat or of several.
type RoomConnection = {
  token?: string;
  screen?: string;
  socket: WebSocket | null | undefined;
  send(order: import("../net/orders.js").Order, as?: string): void;
  close(): void;
  tokenOf?(id: string): string | undefined;
  lift?(): void;
};
type Frame = Sent.State | Sent.Refusal | Sent.Pong | Sent.Probe;
type Seated = Pick<Sent.Seated, "code" | "token">;
type Link = Sent.Link;
type Step = Sent.OpenStep;
type OpenRound = {
  players: string[];
  ids: string[] | null;
  forgotten: string[];
  seed: string;
  commit: string;
  known: boolean;
  steps: Step[];
  total: number;
};
type Advice = { move: Move; reason: string; color: string | null; seat: number | null; cards: number | null };
type FirstTry = { code: string; round: number; par: number; onTheDay: boolean; turns?: number };
type Replay = {
  day?: string; // whose winning line this is
  number: number;
  step: number;
  round: OpenRound;
  pieces: Step[][];
  seat: number;
  remarks: (Advice & { step: number })[] | null;
};
type Adapter = { name: string; address: string };
type Address = { origin: string; reach: string; fleeting: boolean; tunnel: "up" | "down" | null; adapters: Adapter[] };
type Journal = { version: number; chat: RoomEvent[]; log: RoomEvent[] };

// `namesake` is the name typed and whose it may be, while the door asks if that is so.
type JoinScreen = { name: "join"; room: Room; namesake?: { id: string; name: string }; wasRefused?: boolean };

// What fills the page. A detour is a screen of a room that someone has opened, and that Back closes.
type PageScreen =
  | { name: "opening" | "home" | "tv-home" | "party-setup" | "party-tv" }
  | { name: "day"; day: string }
  | { name: "take-over"; position: string }
  | JoinScreen
  | { name: "two-seats"; key: string; holder: string } // a seat link, in a browser that has the seat of `holder`
  | { name: "bundle"; question: import("../home/bundle/taking.js").Question | string }
  | { name: "ended"; why: string }
  | { name: "table" | "scores" | "leftover" | "fixed-table" | "tv" }
  | { name: "lobby" | "party"; isDetour?: true }
  | { name: "replay"; isDetour: true; replay: Replay };

type Sheet =
  | { name: "menu" | "rules" | "invite" | "talk" | "log" | "players" | "keep" | "history" }
  | { name: "break" | "host" | "screens" | "settings" | "leave" }
  | { name: "deck" }
  | { name: "result"; hits?: Sent.HitsView[] }
  | { name: "share"; picture: string; url?: string }
  | { name: "company" | "who_leaves" | "who_moves" }
  | { name: "me" | "child"; player?: string }
  | { name: "player" | "remove"; player: string }
  | { name: "confirm"; title: string; warning: string; label: string; act: () => void; more?: Child[] }
  | { name: "transfer" | "bundle"; link: Link };

// biome-ignore lint/suspicious/noExplicitAny: attributes, handlers and styles share one bag
type Props = Record<string, any>;
type VNode = { tag: string; props: Props; children: Child[] };
type Child = VNode | string | number | false | null | undefined;
type Children = (Child | Child[])[];
