import{a}from"./replay-advice.js";import"./main.js";export{a as adviceText};
