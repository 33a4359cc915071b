// The cells of a shoe's five roads, as the server lays them out, so that they go on while it is away.

const ROWS = 6;

function streaksOf(results) {
  const streaks = [];
  for (const [index, result] of results.entries()) {
    if (result === results[index - 1]) streaks[streaks.length - 1] += 1;
    else streaks.push(1);
  }
  return streaks;
}

/** Each streak runs down a new column until it is blocked, and from there to the right. */
function placesOf(results) {
  const places = [];
  const isTaken = (column, row) => places.some((place) => place.column === column && place.row === row);
  let start = 0;
  for (const length of streaksOf(results)) {
    while (isTaken(start, 0)) start += 1;
    let [column, row] = [start, 0];
    for (let drawn = 0; drawn < length; drawn++) {
      places.push({ column, row });
      if (column === start && row + 1 < ROWS && !isTaken(column, row + 1)) row += 1;
      else column += 1;
    }
  }
  return places;
}

function bigRoad(outcomes, wins) {
  if (!wins.length) return outcomes.length ? [{ column: 0, row: 0, outcome: "tie", ties: outcomes.length }] : [];
  const cells = placesOf(wins).map((place, index) => ({ ...place, outcome: wins[index], ties: 0 }));
  let won = 0;
  for (const outcome of outcomes) {
    if (outcome === "tie") cells[Math.max(won - 1, 0)].ties += 1;
    else won += 1;
  }
  return cells;
}

/** Red where the big road repeats what it did `back` streaks earlier, and blue where it does not. */
function derivedRoad(streaks, back) {
  const colours = [];
  for (let index = back; index < streaks.length; index++) {
    if (index > back) colours.push(streaks[index - 1] === streaks[index - 1 - back] ? "red" : "blue");
    for (let depth = 1; depth < streaks[index]; depth++) colours.push(streaks[index - back] === depth ? "blue" : "red");
  }
  return placesOf(colours).map((place, index) => ({ ...place, colour: colours[index] }));
}

export function cellsOf(/** @type {string[]} */ outcomes) {
  const wins = outcomes.filter((outcome) => outcome !== "tie");
  const streaks = streaksOf(wins);
  return {
    bead_plate: outcomes.map((outcome, index) => ({ column: Math.floor(index / ROWS), row: index % ROWS, outcome })),
    big_road: bigRoad(outcomes, wins),
    big_eye_boy: derivedRoad(streaks, 1),
    small_road: derivedRoad(streaks, 2),
    cockroach_pig: derivedRoad(streaks, 3),
  };
}
