import{a,b}from"./lobby-evening.js";import"./main.js";export{b as eveningForm,a as eveningNote};
