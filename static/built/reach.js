import{a,b,c,d,e,f}from"./lobby-invitation-reach.js";import"./main.js";export{b as addressNews,e as fleetingNote,d as isAskedFor,c as isTyped,f as reachNotes,a as refresh};
