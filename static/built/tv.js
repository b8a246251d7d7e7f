import{a}from"./tv-tv.js";import"./scores-podium.js";import"./main.js";export{a as tv};
