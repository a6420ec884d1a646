// A puzzle is a string in any spelling that the command reads: a line of cells with "." or "0" for a blank, rows, a
// list, a link or pencilmarks. `solve`, `count`, `check`, `candidates`, `convert` and `read` also take variants, with
// cages, lines or dots, and each of those has its own size. An unknown option throws a TypeError, and a bad value a RangeError.

export type Verdict = "none" | "unique" | "multiple" | "invalid" | "unknown";
export type Grade = "easy" | "medium" | "hard" | "expert" | "extreme";
export type Symmetry = "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal";
export type Rule = "x" | "windoku" | "disjoint" | "anti-knight" | "anti-king" | "latin";

/** The size and the rules of the puzzles. The default is classic 9x9, which alone may have pencilmarks. */
export interface Shape {
  /** From 4 to 16, or the rows and columns of a box. */
  size?: number | readonly [number, number];
  /** A list, or a string with commas. */
  rules?: readonly Rule[] | string;
  /** A map of jigsaw regions, with a label for each cell; or an array with a map for each puzzle. */
  regions?: string | readonly string[];
  /** How values past 9 are written. It is needed only where that is unclear. */
  symbols?: "1-9A-G" | "0-9A-F" | "A-P" | "numbers";
}
/** Past `maxGuesses`, a puzzle is "unknown". */
export interface Search extends Shape { maxGuesses?: number }

/** A number, both ends, or the command's text, such as "2.6-4.4". */
export type Range = number | readonly [number, number] | string;
/** These are the options of `lanedoku generate`. */
export interface Recipe extends Omit<Search, "rules"> {
  /** "killer" makes puzzles with cages and no clues, as constraint text. */
  rules?: readonly (Rule | "killer")[] | string;
  seed?: number | bigint;
  symmetry?: Symmetry;
  /** These two stop the removal of clues early. `blank` is in per cent. Add `minimal` to have both. */
  clues?: Range; blank?: Range; minimal?: boolean;
  /** A puzzle, or a grid with x for each clue, whose clue cells the puzzles get. */
  pattern?: string;
  /** `rating` may also be such as ">6.2", and `technique` is the hardest step, such as "x-wing". */
  rating?: Range; grade?: Grade; technique?: string;
  from?: "random" | "pattern";
  /** Makes full grids. */
  grids?: boolean;
  /** In seconds. After that, it returns the puzzles that it has found. */
  timeLimit?: number;
}

/** The result for a text that is no puzzle says why. */
export interface Problem { problem?: string }
/** `puzzle` is one line, with "." for a blank, 729 characters for pencilmarks, or constraint text for a variant. */
export interface Converted extends Problem { puzzle: string | null }
/** `ok` means that it is unique, and has neither fault. Each fault is looked for only on request. */
export interface Checked extends Problem {
  verdict: Verdict; ok: boolean; wrongSolution: boolean; notMinimal: boolean;
  /** The cage, line or dot that a wrong solution breaks, such as "Cage 10 at r1c1". */
  brokenRule: string | null;
}
/** There is a mask for each cell, in which bit 0 is the value 1. `legal` solves nothing, so a readable puzzle has no verdict. */
export interface Candidates extends Problem { verdict: Verdict | null; masks: number[] | null }
/** A puzzle with several solutions gets one of them. */
export interface Solved extends Problem { verdict: Verdict; solution: string | null }
/** `count` stops at the limit, and then `atLimit` is true. A limit of 1 cannot tell unique from multiple, and gives null. */
export interface Counted extends Problem { verdict: Verdict | null; count: number; atLimit: boolean }
/** `rating` is on the Sudoku Explainer scale, and Infinity above `upTo`. All are null unless the puzzle is unique. */
export interface Rated extends Problem { verdict: Verdict; rating: number | null; technique: string | null; grade: Grade | null }

export interface Candidate { cell: string; digit: number }
export interface Link extends Candidate { kind: string; level: number; is_true: boolean; premises: number[]; reason: string }
export interface Step {
  step: number; level: number; technique: string; rating: string | null; reason: string;
  placements: Candidate[]; eliminations: Candidate[]; pattern: Candidate[]; causes: Candidate[]; houses: string[];
  name?: string | null; notation?: string | null; links?: Link[]; svg?: string; grid?: string; candidates?: string;
}
/** `timeLimit` is in seconds. `pictures` adds an `svg` of each step and of the end, and `states` the grid after each step. */
export interface ExplainOptions { timeLimit?: number; pictures?: boolean; states?: boolean }
/** The names are those of `lanedoku explain --format jsonl`. */
export interface Explanation extends Problem {
  verdict: Verdict; solution: string | null; steps: Step[]; out_of_time?: boolean; svg?: string;
  shared?: string; differing?: Candidate[]; deciding_clues?: Candidate[]; conflict?: Candidate[]; empty_cell?: string;
}

/** A damaged record has no puzzle, but a `problem`. A stated solution that is no grid is "?". */
export interface PuzzleRecord { line: number; puzzle: string | null; solution: string | null; problem: string | null }
/** `notes` tell of any text that was not read. */
export interface Reading { records: PuzzleRecord[]; notes: { line: number; text: string }[] }

export interface Lanedoku {
  solve(puzzle: string, options?: Search): Solved;
  solve(puzzles: readonly string[], options?: Search): Solved[];
  /**
   * The same for classic puzzles, without an object or a string for each puzzle, which is faster. `cells` has 81 characters
   * for each puzzle and nothing between them, and so has `solutions`. A verdict is an index into VERDICTS.
   */
  solveBytes(cells: Uint8Array): { verdicts: Uint8Array; solutions: Uint8Array };
  /** The default limit is 1,000,000. */
  count(puzzle: string, options?: Search & { limit?: number }): Counted;
  count(puzzles: readonly string[], options?: Search & { limit?: number }): Counted[];
  /** `solutions` are the stated ones. An empty one is wrong only beside a unique puzzle. */
  check(puzzle: string, options?: Search & { solutions?: string; minimal?: boolean }): Checked;
  check(puzzles: readonly string[], options?: Search & { solutions?: readonly string[]; minimal?: boolean }): Checked[];
  /** The digits that each cell has in some solution; or with `legal`, those that no clue rules out. */
  candidates(puzzle: string, options?: Search & { legal?: boolean }): Candidates;
  candidates(puzzles: readonly string[], options?: Search & { legal?: boolean }): Candidates[];
  convert(puzzle: string, options?: Shape): Converted;
  convert(puzzles: readonly string[], options?: Shape): Converted[];
  rate(puzzle: string, options?: { upTo?: number }): Rated;
  rate(puzzles: readonly string[], options?: { upTo?: number }): Rated[];
  /** The row-minlex form, which isomorphs share; null for a string that is no puzzle. */
  canonical(puzzle: string): string | null;
  canonical(puzzles: readonly string[]): (string | null)[];
  explain(puzzle: string, options?: ExplainOptions): Explanation;
  /**
   * The next step. With a player's `entries`, which may leave out the clues, it is a "wrong-entry" if one is wrong.
   * Otherwise the steps go on from them, up to the next placement.
   */
  hint(puzzle: string, options?: ExplainOptions & { entries?: string }): Omit<Explanation, "solution">;
  /** Unique puzzles, the same as the command makes from that seed. It throws if the recipe cannot be met. */
  generate(count: number, options: Recipe & { solutions: true }): { puzzle: string; solution: string }[];
  generate(count?: number, options?: Recipe & { solutions?: false }): string[];
  /** Finds the puzzles in lines, grids, CSV or JSON. It throws if the text cannot be read. */
  read(text: string, options?: Shape): Reading;
  /** Starts on a long text, and returns a function that takes each piece. Only one text can be read at a time. */
  reader(options?: Shape): (piece: string, isLast: boolean, wantsRecords?: boolean) => Reading;
}

export const VERDICTS: readonly Verdict[];

/** Loads lanedoku.wasm from beside this module, unless its bytes are given. */
export function load(wasm?: BufferSource): Promise<Lanedoku>;
