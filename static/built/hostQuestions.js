import{a,b,c}from"./room-host-questions.js";import"./main.js";export{c as idleHostCall,b as relaxQuestion,a as relaxRequest};
