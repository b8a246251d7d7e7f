// What a browser keeps in `localStorage.lastcard`. What any release has written there must still be read.
// Every field moves to a new phone with a link, unless home/bundle/fields.js says that it stays.

type Stored = {
  name: string;
  language: string;
  rules: Chosen; // as release 1.0 kept them, with every default spelt out
  chosen: Chosen | null; // the rules that this person set as a host
  presets: Record<string, Chosen>; // by the name that they were saved under
  quiet: boolean; // no sound or vibration
  volume: number;
  chatMuted: boolean;
  muted: string[]; // a room's or a party's code, and a player's id
  unmarked: boolean; // playable cards look like the others
  largeCards: boolean;
  singleKeys: boolean; // a letter alone is a shortcut
  jumpsToRaces: boolean; // the focus goes to "UNO!" or "Catch" when they count. Only earlier releases set it.
  listens?: boolean; // the bots wait for a screen reader; missing until its person has said
  order: string; // of a hand
  arranged: Record<string, string[]>; // by round and seat, the newest hands that were put in order by hand
  notifies: boolean;
  password: string;
  browserSecret?: string; // by which this browser knows a bundle that it has made or claimed
  tokens: Record<string, string>; // by room code
  company: Record<string, string[]>; // by room code, the tokens of the other people on this device
  covers: boolean; // the cards between them
  parties: Record<string, StoredParty>; // by code
  attending: string; // the code of the party whose tables this browser is fetched to
  pending: Record<string, string>; // by room code, the token that a seat is asked for with
  spares: Record<string, { token: string; name: string }[]>; // by room code, other seats of this browser
  former: Record<string, string>; // by room code, the token of a seat that is gone, which can still delete its name
  titles: Record<string, string>; // by room code, what to call a room once it is gone; empty if it had no company
  hidesCode: boolean;
  adapter?: string; // the address of this machine that the host has chosen for links
  typedOrigin?: string; // how links begin, by the host's word, where the server cannot see its own address
  shared?: { code: string; origin: string }; // the address under which the host last sent a link round
  solo: { deck: string; bots: number; level: string; pace: string };
  record: Record<string, { played: number; won: number; streak: number; best: number }>; // by level
  days: Record<string, FirstTry>; // by date, the first try at each deal of the day
  counted: string; // the commitment of the newest round in the record
  tips: string[] | null; // those that are yet to be shown
  armed: string; // the commitment of the round in which "UNO!" is pressed
};
