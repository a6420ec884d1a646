/** A puzzle is a string of 81 cells, row by row, with "." or "0" for a blank. */
export type Verdict = "none" | "unique" | "multiple" | "invalid" | "unknown";
export type Grade = "easy" | "medium" | "hard" | "expert" | "extreme";
export type Symmetry = "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal";

/** A puzzle with several solutions gets one of them. */
export interface Solved { verdict: Verdict; solution: string | null }
/** `count` stops at the limit, and then `atLimit` is true. A limit of 1 cannot tell unique from multiple, and gives null. */
export interface Counted { verdict: Verdict | null; count: number; atLimit: boolean }
/** `rating` is on the Sudoku Explainer scale, and Infinity above `upTo`. All are null unless the puzzle is unique. */
export interface Rated { verdict: Verdict; rating: number | null; technique: string | null; grade: Grade | null }

export interface Candidate { cell: string; digit: number }
export interface Link extends Candidate { kind: string; level: number; is_true: boolean; premises: number[]; reason: string }
export interface Step {
  step: number; level: number; technique: string; rating: string | null; reason: string;
  placements: Candidate[]; eliminations: Candidate[]; pattern: Candidate[];
  name?: string | null; notation?: string | null; links?: Link[]; svg?: string;
}
/** The names are those of `lanedoku explain --format jsonl`. */
export interface Explanation {
  verdict: Verdict; solution: string | null; steps: Step[]; out_of_time?: boolean; svg?: string;
  shared?: string; differing?: Candidate[]; deciding_clues?: Candidate[]; conflict?: Candidate[];
}

/** A damaged record has no puzzle, but a `problem`. A stated solution that is no grid is "?". */
export interface PuzzleRecord { line: number; puzzle: string | null; solution: string | null; problem: string | null }
/** `notes` tell of any text that was not read. */
export interface Reading { records: PuzzleRecord[]; notes: { line: number; text: string }[] }

export interface Lanedoku {
  solve(puzzle: string): Solved;
  solve(puzzles: readonly string[]): Solved[];
  /**
   * The same without an object or a string for each puzzle, which is faster. `cells` has 81 characters
   * for each puzzle and nothing between them, and so has `solutions`. A verdict is an index into VERDICTS.
   */
  solveBytes(cells: Uint8Array): { verdicts: Uint8Array; solutions: Uint8Array };
  /** The default limit is 1,000,000. */
  count(puzzle: string, options?: { limit?: number }): Counted;
  count(puzzles: readonly string[], options?: { limit?: number }): Counted[];
  rate(puzzle: string, options?: { upTo?: number }): Rated;
  rate(puzzles: readonly string[], options?: { upTo?: number }): Rated[];
  /** The row-minlex form, which isomorphs share; null for a string that is no puzzle. */
  canonical(puzzle: string): string | null;
  canonical(puzzles: readonly string[]): (string | null)[];
  /** `timeLimit` is in seconds. `pictures` adds a drawing of each step, and of the end. */
  explain(puzzle: string, options?: { timeLimit?: number; pictures?: boolean }): Explanation;
  /** Minimal puzzles, the same as the command makes from that seed. */
  generate(count?: number, options?: { seed?: number | bigint; grade?: Grade; symmetry?: Symmetry }): string[];
  /** Finds the puzzles in lines, grids, CSV or JSON. It throws if the text cannot be read. */
  read(text: string): Reading;
  /** Starts on a long text, and returns a function that takes each piece. Only one text can be read at a time. */
  reader(): (piece: string, isLast: boolean, wantsRecords?: boolean) => Reading;
}

export const VERDICTS: readonly Verdict[];

/** Loads lanedoku.wasm from beside this module, unless its bytes are given. */
export function load(wasm?: BufferSource): Promise<Lanedoku>;
