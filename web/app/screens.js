// The screens, in the order of their tabs.

import { analyse } from "../analyse/screen.js";
import { setUp } from "../analyse/set-up.js";
import { play } from "../play/screen.js";
import { practise } from "../practise/screen.js";
import { review } from "../review/screen.js";
import { scout } from "../scout/screen.js";

/** @type {import("./router.js").Screen[]} */
export const SCREENS = [play, analyse, setUp, review, practise, scout];
