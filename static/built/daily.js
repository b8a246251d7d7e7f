import{a,b}from"./home-daily.js";import"./replay-practice.js";import"./replay-actions.js";import"./main.js";export{b as dayResult,a as dayScreen};
