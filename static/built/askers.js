import{a,b}from"./ui-askers.js";import"./main.js";export{b as nextQuestion,a as questionFor};
