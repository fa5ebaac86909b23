// The screens, in the order of their tabs.

import { analyse } from "../analyse/screen.js";

/** @type {import("./router.js").Screen[]} */
export const SCREENS = [analyse];
