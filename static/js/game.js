// The entry point for the game's pages, which also work as plain forms. These modules send the same
// forms in the background, and add animation, sound and keyboard shortcuts.
import "./autoplay.js";
import "./bet_label.js";
import "./controls.js";
import "./felt.js";
import "./keys.js";
import "./pad.js";
import "./panels.js";
import "./actions.js";
import { focusNextControl } from "./page.js";
import { resumeQueue } from "./queue.js";
import { showSettings } from "./settings.js";

showSettings();
resumeQueue();
if (document.querySelector("#bet-form")) focusNextControl();
