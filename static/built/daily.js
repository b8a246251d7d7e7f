import{a,b,c}from"./home-daily.js";import"./replay-practice.js";import"./replay-actions.js";import"./main.js";export{c as dayResult,b as dayScreen,a as streak};
