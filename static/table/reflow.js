// The table fills the window, and shrinks a little to do so. Where that would undo a zoom or a larger font,
// and for large cards, it flows down the page instead. page/zoomed.css has that layout.

import { recall } from "../store/storage.js";

// In a media query, an em is the reader's own font size.
const cramped = matchMedia("(max-width: 17.5em), (max-height: 17em), (max-width: 30em) and (max-height: 28em)");

export const reflows = () => cramped.matches || recall().largeCards;
