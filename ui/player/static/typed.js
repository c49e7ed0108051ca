// Reading typed numbers, whichever of the point and the comma marks the decimals.
// Text that is not a number goes to Python as it is, and Python says what is wrong with it.

const SPACERS = /(?<=\d)[\s_'’](?=\d{3})/g; // 1 000, 1_000 and 1'000
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
// The last group may be long, as when a 0 is added to the box's own "1,000".
const GROUPED_COUNT = /^[1-9]\d*([.,])(\d{2,3}\1)*\d{3,}$/;
const COMMA_GROUPS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const POINT_GROUPS = /^-?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

/**
 * The number that `plain` spells with a decimal point, or else the text as it was typed.
 * @type {(plain: string, typed?: string) => number | string}
 */
export function numberOr(plain, typed = plain) {
  return DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : typed;
}

/**
 * A count has no decimals, so 1,000 and 1.000 are both a thousand.
 * @param {string} typed
 */
export function readCount(typed) {
  const text = typed.replace(SPACERS, "");
  if (GROUPED_COUNT.test(text)) return numberOr(text.replace(/[.,]/g, ""), typed);
  if (/[.,]\d*$/.test(text)) return typed; // 1,00 is neither 1 nor 100
  return numberOr(text.replace(",", "."), typed);
}

/**
 * A lone point marks decimals, as the box itself writes them. So does a lone comma, except that
 * 1,000 is a thousand in a language that writes it so. The language is the browser's by default.
 * @type {(typed: string, language?: string) => number | string}
 */
export function readRate(typed, language) {
  const text = typed.replace(SPACERS, "");
  const severalMarks = /[.,].*[.,]/.test(text);
  const hasDecimalComma = (0.5).toLocaleString(language).includes(",");
  if (COMMA_GROUPS.test(text) && (severalMarks || !hasDecimalComma)) {
    return numberOr(text.replaceAll(",", ""), typed);
  }
  const ungrouped = severalMarks && POINT_GROUPS.test(text) ? text.replaceAll(".", "") : text;
  return numberOr(ungrouped.replace(",", "."), typed);
}
