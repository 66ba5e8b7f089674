import type { SavedBoard } from "sudoku-check";

/** Puzzles made for this page, which opens on the first. Each of the variants has one solution. */
export const examples: readonly { name: string; board: SavedBoard }[] = [
  {
    name: "A mistyped clue",
    board: {
      size: 9,
      puzzle: "...9.6...6...8...1.57...46...24.81..5.......4..12.97...43...81.1...6...5...8.1...",
    },
  },
  {
    name: "A proper puzzle",
    board: {
      size: 9,
      puzzle: "2.3.9.8.1.6.....2.1..2....3...3.29..3.......6..74.6...6....4..5.5.....9.4.9.2.3.8",
    },
  },
  {
    name: "A repeated value",
    board: {
      size: 9,
      puzzle: "6.9.4.1.5...319...1.......9.4..9..2..2.5.2.4..8..6..5.8.......3...176...5.7.8.6.4",
    },
  },
  {
    name: "Several solutions",
    board: {
      size: 9,
      puzzle: ".9..423......5.2.6.5.6.....3....47.....8.1.....87....3.....3.2.9.1.8......241..8.",
    },
  },
  {
    name: "Killer",
    board: {
      size: 9,
      puzzle: ".................................................................................",
      killercage: [
        { cells: ["R1C1", "R1C2", "R2C2"], value: "9" },
        { cells: ["R1C3", "R2C3"], value: "8" },
        { cells: ["R1C4", "R2C4"], value: "9" },
        { cells: ["R1C5", "R2C5", "R3C5", "R4C5"], value: "26" },
        { cells: ["R1C6", "R2C6"], value: "5" },
        { cells: ["R1C7", "R1C8", "R1C9"], value: "21" },
        { cells: ["R2C1", "R3C1", "R3C2", "R4C2"], value: "28" },
        { cells: ["R2C7", "R2C8"], value: "10" },
        { cells: ["R2C9", "R3C9", "R4C8", "R4C9"], value: "16" },
        { cells: ["R3C3", "R3C4"], value: "12" },
        { cells: ["R3C6", "R3C7", "R3C8"], value: "11" },
        { cells: ["R4C1", "R5C1"], value: "3" },
        { cells: ["R4C3", "R4C4"], value: "13" },
        { cells: ["R4C6", "R4C7"], value: "11" },
        { cells: ["R5C2", "R5C3"], value: "11" },
        { cells: ["R5C4", "R5C5", "R5C6"], value: "8" },
        { cells: ["R5C7", "R5C8"], value: "15" },
        { cells: ["R5C9", "R6C9"], value: "11" },
        { cells: ["R6C1", "R6C2", "R7C1", "R8C1"], value: "29" },
        { cells: ["R6C3", "R6C4"], value: "10" },
        { cells: ["R6C5", "R7C5", "R8C5", "R9C5"], value: "18" },
        { cells: ["R6C6", "R6C7"], value: "10" },
        { cells: ["R6C8", "R7C8", "R7C9", "R8C9"], value: "19" },
        { cells: ["R7C2", "R7C3", "R7C4"], value: "12" },
        { cells: ["R7C6", "R7C7"], value: "9" },
        { cells: ["R8C2", "R8C3"], value: "10" },
        { cells: ["R8C4", "R9C4"], value: "3" },
        { cells: ["R8C6", "R9C6"], value: "14" },
        { cells: ["R8C7", "R9C7"], value: "6" },
        { cells: ["R8C8", "R9C8", "R9C9"], value: "19" },
        { cells: ["R9C1", "R9C2", "R9C3"], value: "19" },
      ],
    },
  },
  {
    name: "Jigsaw",
    board: {
      size: 9,
      puzzle: "3.8....7..6...9..3.....3....1..7.3...5.3.6.9...3.9..1....2.....6..8...3..9....8.2",
      regions: [
        1, 1, 1, 2, 2, 3, 3, 3, 3, 1, 1, 1, 2, 2, 2, 3, 3, 3, 1, 1, 1, 4, 2, 2, 2, 3, 5, 6, 6, 4, 4,
        2, 5, 5, 3, 5, 6, 6, 6, 4, 4, 4, 5, 5, 5, 6, 7, 6, 6, 8, 4, 4, 5, 5, 6, 7, 8, 8, 8, 4, 9, 9,
        9, 7, 7, 7, 8, 8, 8, 9, 9, 9, 7, 7, 7, 7, 8, 8, 9, 9, 9,
      ],
    },
  },
  {
    name: "Lines and dots",
    board: {
      size: 9,
      puzzle: ".....7........6....5...........8...7.2.....1.9...7...........2....4........3.....",
      arrow: [
        { cells: ["R1C7"], lines: [["R1C7", "R1C8", "R2C9", "R3C9"]] },
        { cells: ["R9C3"], lines: [["R9C3", "R9C2", "R8C1", "R7C1"]] },
      ],
      thermometer: [
        { lines: [["R4C1", "R3C1", "R2C1", "R1C2", "R1C3"]] },
        { lines: [["R6C9", "R7C9", "R8C9", "R9C8", "R9C7"]] },
      ],
      whispers: [{ lines: [["R5C3", "R4C3", "R3C4", "R3C5", "R3C6"]] }],
      renban: [{ lines: [["R5C7", "R6C7", "R7C6", "R7C5", "R7C4"]] }],
      ratio: [
        { cells: ["R4C5", "R4C6"] },
        { cells: ["R8C3", "R8C4"] },
        { cells: ["R1C4", "R1C5"] },
      ],
      difference: [
        { cells: ["R4C8", "R4C9"] },
        { cells: ["R2C7", "R3C7"] },
        { cells: ["R2C2", "R2C3"] },
      ],
      sandwichsum: [{ cell: "R7C0", value: "26" }],
      littlekillersum: [{ cell: "R0C5", direction: "DR", value: "26" }],
    },
  },
];
