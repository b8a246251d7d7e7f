import{a,b,c}from"./ui-askers.js";import"./main.js";export{b as askerQuestion,a as claimQuestion,c as nextQuestion};
