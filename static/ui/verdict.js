// The panel that heads a screen after a round, or a party's.

import { h } from "../lib/dom.js";

/** @param {Props | null} props @param {Children} children */
export const verdictPanel = (props, ...children) => h(".verdict", props, ...children);
