// The tests that need a DOM share one process, because the DOM is slow to load.

import "./ahead.cases.js";
import "./chart.cases.js";
import "./dom.cases.js";
import "./loader.cases.js";
import "./overlay.cases.js";
import "./panel.cases.js";
import "./player.cases.js";
import "./readouts.cases.js";
import "./sheet.cases.js";
import "./slider.cases.js";
import "./strip.cases.js";
import "./touch.cases.js";
import "./transport.cases.js";
