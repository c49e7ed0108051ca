import assert from "node:assert/strict";
import { test } from "node:test";
import { numberOr, readCount, readRate } from "../../ui/player/static/typed.js";

const NOT_NUMBERS = ["", "ten", "0x10", "Infinity", "1e999", "1,2,3", "1.2.3", "1 2", "5%", "e5"];

function check(read, cases) {
  for (const [typed, expected] of Object.entries(cases)) assert.equal(read(typed), expected, typed);
}

test("numberOr reads decimal numbers and hands back all else", () => {
  check(numberOr, { 0: 0, "-2.5": -2.5, ".5": 0.5, "5.": 5, "1E-3": 0.001, "0,5": "0,5" });
  assert.deepEqual(
    NOT_NUMBERS.map((text) => numberOr(text)),
    NOT_NUMBERS,
  );
});

test("a count may be grouped in any country's way", () => {
  for (const typed of ["1000", "1,000", "1.000", "1 000", "1\u202f000", "1'000", "1_000", "1e3"]) {
    assert.equal(readCount(typed), 1000, typed);
  }
  check(readCount, { "2.500.000": 2.5e6, "2,500,000": 2.5e6, "1,00,000": 1e5, "1,0000": 1e4 });
  check(readCount, { "1e6": 1e6, "1,5e3": 1500, "1.500e3": 1500 });
});

test("a count with decimals is not guessed at", () => {
  const doubtful = ["0,5", "1,5", "1.5", "1,00", "1.00", "0.500", "1.000,5", "1,000.000"];
  for (const typed of [...doubtful, ...NOT_NUMBERS]) assert.equal(readCount(typed), typed);
});

for (const language of ["en-GB", "de-DE"]) {
  test(`α takes either decimal mark in ${language}`, () => {
    const read = (typed) => readRate(typed, language);
    check(read, { "0,5": 0.5, 0.5: 0.5, ",5": 0.5, "0,001": 0.001, "1,25": 1.25, "1.000": 1 });
    check(read, { "1e6": 1e6, "9,9e-7": 9.9e-7, "9.9e-7": 9.9e-7, "1 000": 1000 });
    check(read, { "1,000.5": 1000.5, "1.000,5": 1000.5, "1,000,000": 1e6, "1.000.000": 1e6 });
    assert.deepEqual(NOT_NUMBERS.map(read), NOT_NUMBERS);
  });
}

test("the language decides an α of 1,500", () => {
  assert.deepEqual([readRate("1,500", "en-GB"), readRate("1,500", "de-DE")], [1500, 1.5]);
});
