import{a}from"./tv-tv.js";import"./scores-podium.js";import"./scenes-props.js";import"./ui-verdict.js";import"./replay-actions.js";import"./main.js";export{a as tv};
