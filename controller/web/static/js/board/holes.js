// Holes go by name: "d22" is column 3 (from 0) of row 22 (from 1, at South's edge).

export const LETTERS = [..."abcdefghij"];
export const COLUMNS = LETTERS.length;

export const holeAt = (row, column) => LETTERS[column] + row;
export const rowOf = (hole) => Number(hole.slice(1));
export const columnOf = (hole) => LETTERS.indexOf(hole[0]);
export const wholeRow = (row) => LETTERS.map((letter) => letter + row);
