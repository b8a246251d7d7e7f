import{M as r}from"./main.js";var c=(t,...e)=>r(".verdict",t,...e);export{c as a};
