import{a}from"./store-rare-refusals.js";import"./main.js";export{a as RARE_REFUSALS};
