import{a,b}from"./lobby-evening.js";import"./room-download.js";import"./main.js";export{b as eveningForm,a as eveningNote};
