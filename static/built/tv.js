import{a}from"./tv-tv.js";import"./scores-podium.js";import"./ui-verdict.js";import"./main.js";export{a as tv};
