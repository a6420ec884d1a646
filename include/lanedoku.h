/* lanedoku: a batch Sudoku solver.
 *
 * No call prints or aborts, and every call is safe from any number of threads, inside an OpenMP region and in a
 * forked child. Every call runs on a thread with 64 KB of stack. The OpenMP runtime itself may end the process if it
 * cannot start threads. */
#ifndef LANEDOKU_H
#define LANEDOKU_H

#include <stddef.h>
#include <stdint.h>

#define LANEDOKU_VERSION "0.3.0"

#if defined(LANEDOKU_BUILDS_DLL)
#define LANEDOKU_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LANEDOKU_API __attribute__((visibility("default")))
#else
#define LANEDOKU_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    LANEDOKU_NONE = 0,     /* no solution; clashing clues are this too */
    LANEDOKU_UNIQUE = 1,   /* exactly one solution */
    LANEDOKU_MULTIPLE = 2, /* two or more */
    LANEDOKU_INVALID = 3,  /* the record holds something that its encoding does not allow */
    LANEDOKU_UNKNOWN = 4   /* the budget of guesses ran out first */
} lanedoku_verdict;

/* Cells run row by row. No record needs a terminator or any alignment. */
typedef enum {
    LANEDOKU_TEXT = 0,   /* 81 characters: '1' to '9', and '.' or '0' for a blank */
    LANEDOKU_VALUES = 1, /* 81 bytes: 1 to 9, and 0 for a blank */
    LANEDOKU_MASKS = 2   /* 81 uint16_t of pencilmarks: bit 0 allows digit 1, and a blank is 0x1ff */
} lanedoku_encoding;

typedef enum {
    LANEDOKU_OK = 0,
    LANEDOKU_ERROR_ARGUMENT = 1,    /* a null pointer, a stride shorter than a record, an unknown name or value */
    LANEDOKU_ERROR_MEMORY = 2,      /* an allocation failed */
    LANEDOKU_ERROR_UNSUPPORTED = 3, /* this CPU cannot run that kernel */
    LANEDOKU_ERROR_CANCELLED = 4,   /* the progress callback asked to stop */
    LANEDOKU_ERROR_TIME_LIMIT = 5   /* only after lanedoku_options_set_time_limit */
} lanedoku_status;

typedef enum {
    LANEDOKU_ENGINE_AUTO = 0,  /* chosen by the amount of work */
    LANEDOKU_ENGINE_LANES = 1, /* hundreds of searches side by side: the highest throughput */
    LANEDOKU_ENGINE_MASKS = 2  /* one search at a time: the lowest latency */
} lanedoku_engine;

/* The library's version, which may be later than the LANEDOKU_VERSION a program was compiled with. */
LANEDOKU_API const char *lanedoku_version(void);
LANEDOKU_API const char *lanedoku_status_message(lanedoku_status status);

/* The kernels that can run here, the default first; NULL past the last. */
LANEDOKU_API const char *lanedoku_kernel_name(size_t index);

/* ---- Options. NULL means the defaults. Calls may share one set, as long as nobody changes it meanwhile. */

typedef struct lanedoku_options lanedoku_options;

/* Runs on the calling thread, about every 50 ms, also during one long search. Return non-zero to cancel. */
typedef int (*lanedoku_progress)(void *context, size_t done, size_t total);

LANEDOKU_API lanedoku_options *lanedoku_options_new(void); /* NULL when out of memory */
LANEDOKU_API void lanedoku_options_free(lanedoku_options *options);

/* 0, the default, is OMP_NUM_THREADS, or else as many as CPU affinity and a container's quota allow. */
LANEDOKU_API lanedoku_status lanedoku_options_set_threads(lanedoku_options *options, int threads);
/* NULL or "auto" is the default kernel. */
LANEDOKU_API lanedoku_status lanedoku_options_set_kernel(lanedoku_options *options, const char *name);
LANEDOKU_API lanedoku_status lanedoku_options_set_engine(lanedoku_options *options, lanedoku_engine engine);
/* Makes lanedoku_solve_batch stop at the first solution, so that LANEDOKU_UNIQUE means "at least one". */
LANEDOKU_API lanedoku_status lanedoku_options_set_first_only(lanedoku_options *options, int first_only);
/* The most guesses to spend on one puzzle before it is LANEDOKU_UNKNOWN. 0, the default, is no budget. */
LANEDOKU_API lanedoku_status lanedoku_options_set_max_guesses(lanedoku_options *options, uint64_t max_guesses);
LANEDOKU_API lanedoku_status lanedoku_options_set_progress(lanedoku_options *options, lanedoku_progress progress,
                                                           void *context);
/* Makes the rating calls stop at the first step above `limit`, in tenths, and give LANEDOKU_RATING_BEYOND. By default,
 * as with a limit of LANEDOKU_RATING_BEYOND, they try the whole scale, up to 11.9. Any other limit above 119 adds
 * chains nested in nested chains, which can take hours. */
LANEDOKU_API lanedoku_status lanedoku_options_set_rating_limit(lanedoku_options *options, int limit);
/* The time after which lanedoku_explain, lanedoku_hint and lanedoku_describe stop. 0, the default, is no limit. */
LANEDOKU_API lanedoku_status lanedoku_options_set_time_limit(lanedoku_options *options, double seconds);

/* ---- Solving */

/* Solves one LANEDOKU_TEXT puzzle on the calling thread. `solution` may be NULL, or `puzzle` itself. */
LANEDOKU_API lanedoku_verdict lanedoku_solve(const char puzzle[81], char solution[81]);

/* Solves `count` puzzles. Strides are in bytes, and no byte outside the records is read or written.
 *
 * Solutions come in the puzzles' encoding: one of them for LANEDOKU_MULTIPLE, and all blanks where the verdict is
 * none, invalid or unknown. `solutions` may be NULL, or `puzzles` itself with the same stride. `verdicts` gets a
 * lanedoku_verdict for each puzzle, and may be NULL. After a failure the outputs hold nothing of use. */
LANEDOKU_API lanedoku_status lanedoku_solve_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                  size_t count, const void *puzzles, size_t puzzle_stride,
                                                  void *solutions, size_t solution_stride, uint8_t *verdicts);

#define LANEDOKU_COUNT_OVERFLOW (UINT64_MAX - 1)

/* Counts each puzzle's solutions, up to `limit`; 0 is no limit. The count is 0 where the verdict is invalid or
 * unknown. With a limit of 1, LANEDOKU_UNIQUE means "at least one". `verdicts` may be NULL. No count passes
 * LANEDOKU_COUNT_OVERFLOW, which stands for that many solutions or more. */
LANEDOKU_API lanedoku_status lanedoku_count_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                  size_t count, const void *puzzles, size_t puzzle_stride,
                                                  uint64_t limit, uint64_t *counts, uint8_t *verdicts);

/* ---- Auditing. First-only applies to lanedoku_solve_batch alone, and the budget below only where a call says so.
 *
 * Cells count from 0. Every call below takes `count` records at a stride, as lanedoku_solve_batch does. */

#define LANEDOKU_NO_CELL 255

typedef enum {
    LANEDOKU_FIT_SOLVES = 0,
    LANEDOKU_FIT_INCOMPLETE = 1,   /* the solution has a blank */
    LANEDOKU_FIT_CLASHES = 2,      /* it has a digit twice in a row, column or box */
    LANEDOKU_FIT_CHANGES_CLUE = 3, /* it is a valid grid, but not of this puzzle */
    LANEDOKU_FIT_INVALID = 4,      /* either record holds something that its encoding does not allow */
    LANEDOKU_FIT_BREAKS_RULE = 5   /* it breaks a cage, a line or a dot of a variant */
} lanedoku_fit;

/* Writes a lanedoku_fit for each puzzle and its stated solution. */
LANEDOKU_API lanedoku_status lanedoku_verify_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                   size_t count, const void *puzzles, size_t puzzle_stride,
                                                   const void *solutions, size_t solution_stride, uint8_t *fits);

/* Writes two cells for each puzzle: clues of one digit in one house, or LANEDOKU_NO_CELL twice. */
LANEDOKU_API lanedoku_status lanedoku_clash_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                  size_t count, const void *puzzles, size_t puzzle_stride,
                                                  uint8_t *cells);

/* Writes for each unique puzzle the first cell that can be blanked and leave it unique. A minimal puzzle gets
 * LANEDOKU_NO_CELL, and so does one that is not unique. */
LANEDOKU_API lanedoku_status lanedoku_redundant_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                      size_t count, const void *puzzles, size_t puzzle_stride,
                                                      uint8_t *cells);

/* ---- Isomorphs. From here on, calls take LANEDOKU_TEXT and LANEDOKU_VALUES only, unless they say otherwise.
 *
 * The output may be the input itself. An invalid record gives all blanks and a 1 in `invalid`, where the others get 0.
 * If `invalid` is NULL, such a record makes the call fail with LANEDOKU_ERROR_ARGUMENT. */

/* The row-minlex form of any grid: the least of its 3,359,232 arrangements, with blanks lowest and digits renamed in
 * order of appearance. Two grids are isomorphic exactly if their forms are equal. */
LANEDOKU_API lanedoku_status lanedoku_canonical_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                      size_t count, const void *puzzles, size_t puzzle_stride,
                                                      void *forms, size_t form_stride, uint8_t *invalid);

/* Uniformly random isomorphs. Record i gets change number `first` + i of the seed's sequence, so a second call with
 * the same two numbers changes the solutions to match. */
LANEDOKU_API lanedoku_status lanedoku_shuffle_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                    size_t count, const void *puzzles, size_t puzzle_stride,
                                                    uint64_t seed, uint64_t first, void *isomorphs,
                                                    size_t isomorph_stride, uint8_t *invalid);

/* The classes of all puzzles shown to it so far. Only one call at a time may use it. */
typedef struct lanedoku_classes lanedoku_classes;

#define LANEDOKU_NO_CLASS UINT64_MAX

/* A class is a puzzle with its isomorphs, or if `exact` the puzzle alone. NULL when out of memory. */
LANEDOKU_API lanedoku_classes *lanedoku_classes_new(int exact);
LANEDOKU_API void lanedoku_classes_free(lanedoku_classes *classes);

/* Writes each puzzle's class. They are numbered from 0 in order of first appearance, across calls, so a puzzle is a
 * duplicate if its number has come before. An invalid record gets LANEDOKU_NO_CLASS. */
LANEDOKU_API lanedoku_status lanedoku_classify_batch(const lanedoku_options *options, lanedoku_classes *classes,
                                                     lanedoku_encoding encoding, size_t count, const void *puzzles,
                                                     size_t puzzle_stride, uint64_t *numbers);

/* ---- Composing. The results depend on the seed, and never on the options or the machine. */

typedef enum {
    LANEDOKU_SYMMETRY_NONE = 0,
    LANEDOKU_SYMMETRY_ROTATE180 = 1,
    LANEDOKU_SYMMETRY_ROTATE90 = 2,
    LANEDOKU_SYMMETRY_MIRROR = 3,  /* left to right */
    LANEDOKU_SYMMETRY_FLIP = 4,    /* top to bottom */
    LANEDOKU_SYMMETRY_DIAGONAL = 5 /* in the diagonal from the top left */
} lanedoku_symmetry;

typedef enum {
    LANEDOKU_FROM_RANDOM = 0,
    LANEDOKU_FROM_PATTERN = 1 /* isomorphs of the one grid whose rows are 1 to 9, shifted */
} lanedoku_grid_source;

/* What to generate. NULL, like a new one, means minimal classic puzzles from random grids. */
typedef struct lanedoku_recipe lanedoku_recipe;

LANEDOKU_API lanedoku_recipe *lanedoku_recipe_new(void); /* NULL when out of memory */
LANEDOKU_API void lanedoku_recipe_free(lanedoku_recipe *recipe);

/* Minimal then means that no symmetric set of clues can go. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_symmetry(lanedoku_recipe *recipe, lanedoku_symmetry symmetry);
/* Stops the removal within this range, so that puzzles need not be minimal. Neither end may pass the number of cells;
 * 81 and 81 give full classic grids. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_clues(lanedoku_recipe *recipe, int fewest, int most);
/* Requires minimal puzzles even with a range of clues. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_minimal(lanedoku_recipe *recipe, int minimal);
/* In tenths. From 63 to 120 or to LANEDOKU_RATING_BEYOND means any puzzle that needs chains. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_rating(lanedoku_recipe *recipe, int least, int most);
LANEDOKU_API lanedoku_status lanedoku_recipe_set_grid_source(lanedoku_recipe *recipe, lanedoku_grid_source source);
/* Requires clues in just the cells whose entry is not 0, and NULL lifts that. It excludes a symmetry and a range of
 * clues, and the puzzles need not be minimal. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_pattern(lanedoku_recipe *recipe, const uint8_t is_clue[81]);

/* Sets a wish as a user types it for `lanedoku generate`. Set any geometry first; otherwise the order is free.
 *
 *     "symmetry"   "rotate180"            "rating"     "2.6-4.4", "3.2" or ">6.2"
 *     "clues"      "28" or "28-32"        "grade"      "hard"; it excludes "rating"
 *     "blank"      "50" or "30-70", in %  "technique"  "x-wing"
 *     "from"       "random" or "pattern"
 *
 * After LANEDOKU_ERROR_ARGUMENT the recipe has a problem, whose text starts with `name`. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_text(lanedoku_recipe *recipe, const char *name, const char *value);

/* Why the recipe cannot be met, or NULL. It may still be too rare ever to be found. The text lasts until the recipe is
 * changed or freed. */
LANEDOKU_API const char *lanedoku_recipe_problem(const lanedoku_recipe *recipe);
/* Why lanedoku_generate_batch gave LANEDOKU_ERROR_ARGUMENT, if its other arguments were sound: the recipe's problem, or
 * else that its geometry has no full grid. */
LANEDOKU_API const char *lanedoku_recipe_failure(const lanedoku_recipe *recipe);

/* Writes puzzles number `first` onwards of the seed's sequence. `solutions` may be NULL. A recipe with a problem is
 * LANEDOKU_ERROR_ARGUMENT. After a cancel the puzzles found so far are in their places, and the others are all blanks.
 */
LANEDOKU_API lanedoku_status lanedoku_generate_batch(const lanedoku_options *options, const lanedoku_recipe *recipe,
                                                     lanedoku_encoding encoding, size_t count, uint64_t seed,
                                                     uint64_t first, void *puzzles, size_t puzzle_stride,
                                                     void *solutions, size_t solution_stride);

/* Writes a minimal puzzle within each unique one, and all blanks for any other. Record i loses its clues in order
 * number `first` + i of the seed's sequence. `results` may be `puzzles` itself, and `verdicts` may be NULL. */
LANEDOKU_API lanedoku_status lanedoku_minimize_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                     size_t count, const void *puzzles, size_t puzzle_stride,
                                                     uint64_t seed, uint64_t first, void *results, size_t result_stride,
                                                     uint8_t *verdicts);

/* Runs on the calling thread, in the order of the puzzles. `neighbour` is in their encoding, and lasts for this call.
 * Return non-zero to cancel. */
typedef int (*lanedoku_neighbour_visitor)(void *context, size_t index, const void *neighbour);

/* Finds for each puzzle every unique one that lacks `removes` of its clues and has `adds` others; if `minimal`, only
 * the minimal ones. Each is 0 to 3. An invalid record is LANEDOKU_ERROR_ARGUMENT. */
LANEDOKU_API lanedoku_status lanedoku_near_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                 size_t count, const void *puzzles, size_t puzzle_stride, int removes,
                                                 int adds, int minimal, lanedoku_neighbour_visitor found,
                                                 void *context);

#define LANEDOKU_LARGEST_UNAVOIDABLE 16

/* The cells are in rising order, and last for this call. Return non-zero to cancel. */
typedef int (*lanedoku_cells_visitor)(void *context, const uint8_t *cells, size_t count);

/* Visits every minimal unavoidable set of up to `max_size` cells, smallest first. Such a set's digits can be rearranged
 * into another valid grid. A grid that is not full and valid is LANEDOKU_ERROR_ARGUMENT. */
LANEDOKU_API lanedoku_status lanedoku_unavoidable(const lanedoku_options *options, lanedoku_encoding encoding,
                                                  const void *grid, int max_size, lanedoku_cells_visitor visit,
                                                  void *context);

/* ---- Hunting: a best-first search from given puzzles for rare ones. Only one call at a time may use a hunt. After
 * LANEDOKU_ERROR_MEMORY it may refuse to go on; after a cancel it goes on where it was. */

/* A puzzle's score is its number of clues, or for the hardest its rating in tenths, where 120 is "above 11.9". */
typedef enum { LANEDOKU_FEWEST_CLUES = 0, LANEDOKU_MOST_CLUES = 1, LANEDOKU_HARDEST = 2 } lanedoku_goal;

typedef struct lanedoku_hunt lanedoku_hunt;

/* With `same_pattern`, which is for LANEDOKU_HARDEST alone, clues change their digits but never their cells. */
LANEDOKU_API lanedoku_status lanedoku_hunt_new(lanedoku_goal goal, int same_pattern, uint64_t seed,
                                               lanedoku_hunt **hunt);
LANEDOKU_API void lanedoku_hunt_free(lanedoku_hunt *hunt);

/* Adds the unique puzzles among these to start from, and writes the verdict of each. */
LANEDOKU_API lanedoku_status lanedoku_hunt_add(const lanedoku_options *options, lanedoku_hunt *hunt,
                                               lanedoku_encoding encoding, size_t count, const void *puzzles,
                                               size_t puzzle_stride, uint8_t *verdicts);

/* The puzzle is LANEDOKU_TEXT, and lasts for this call. Return non-zero to cancel. */
typedef int (*lanedoku_find_visitor)(void *context, const char puzzle[81], int score);

#define LANEDOKU_BEST_SO_FAR (-1)

/* Why such a hunt makes no sense, or NULL. `threshold` is as below, and `target` is the score at which the caller means
 * to stop, or LANEDOKU_BEST_SO_FAR for none. */
LANEDOKU_API const char *lanedoku_hunt_problem(lanedoku_goal goal, int same_pattern, int threshold, int target);
/* Whether the best score so far is at least as good as `target`; never for LANEDOKU_BEST_SO_FAR. */
LANEDOKU_API int lanedoku_hunt_has_met(const lanedoku_hunt *hunt, int target);

/* Searches for a moment. It visits, once each, the classes of minimal puzzles that it holds whose score is at least as
 * good as `threshold`, which is a score or LANEDOKU_BEST_SO_FAR. */
LANEDOKU_API lanedoku_status lanedoku_hunt_step(const lanedoku_options *options, lanedoku_hunt *hunt, int threshold,
                                                lanedoku_find_visitor found, void *context);

/* Writes the best score or -1, the number of classes met, and how many wait for a step. With none waiting, the hunt is
 * over. Each output may be NULL. */
LANEDOKU_API void lanedoku_hunt_tell(const lanedoku_hunt *hunt, int *best, uint64_t *found, uint64_t *waiting);

/* Returns the size of the hunt's state, and writes it if `capacity` is enough. Every later release can load it. */
LANEDOKU_API size_t lanedoku_hunt_save(const lanedoku_hunt *hunt, void *bytes, size_t capacity);

/* Replaces the hunt's puzzles and seed with a saved state of the same kind of hunt. The next step visits its results
 * again. Other bytes are LANEDOKU_ERROR_ARGUMENT, and then `problem`, which may be NULL, gets the reason in English. */
LANEDOKU_API lanedoku_status lanedoku_hunt_load(lanedoku_hunt *hunt, const void *bytes, size_t size,
                                                const char **problem);

/* ---- Rating and explaining. Ratings are on the Sudoku Explainer 1.2.1 scale, in tenths. These calls are for
 * classic puzzles, in any encoding. */

#define LANEDOKU_RATING_BEYOND 254 /* above the rating limit or 11.9; in a step, past all chains */
#define LANEDOKU_UNRATED 255

/* A later release may add to these. */
typedef enum {
    LANEDOKU_TECHNIQUE_SOLVED = 0, /* the grid is full already */
    LANEDOKU_TECHNIQUE_LAST_CELL = 1,
    LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_BOX = 2,
    LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_LINE = 3,
    LANEDOKU_TECHNIQUE_DIRECT_POINTING = 4,
    LANEDOKU_TECHNIQUE_DIRECT_CLAIMING = 5,
    LANEDOKU_TECHNIQUE_DIRECT_HIDDEN_PAIR = 6,
    LANEDOKU_TECHNIQUE_NAKED_SINGLE = 7,
    LANEDOKU_TECHNIQUE_DIRECT_HIDDEN_TRIPLE = 8,
    LANEDOKU_TECHNIQUE_POINTING = 9,
    LANEDOKU_TECHNIQUE_CLAIMING = 10,
    LANEDOKU_TECHNIQUE_NAKED_PAIR = 11,
    LANEDOKU_TECHNIQUE_X_WING = 12,
    LANEDOKU_TECHNIQUE_HIDDEN_PAIR = 13,
    LANEDOKU_TECHNIQUE_NAKED_TRIPLE = 14,
    LANEDOKU_TECHNIQUE_SWORDFISH = 15,
    LANEDOKU_TECHNIQUE_HIDDEN_TRIPLE = 16,
    LANEDOKU_TECHNIQUE_XY_WING = 17,
    LANEDOKU_TECHNIQUE_XYZ_WING = 18,
    LANEDOKU_TECHNIQUE_UNIQUE_RECTANGLE = 19,
    LANEDOKU_TECHNIQUE_UNIQUE_LOOP = 20,
    LANEDOKU_TECHNIQUE_NAKED_QUAD = 21,
    LANEDOKU_TECHNIQUE_JELLYFISH = 22,
    LANEDOKU_TECHNIQUE_HIDDEN_QUAD = 23,
    LANEDOKU_TECHNIQUE_BIVALUE_UNIVERSAL_GRAVE = 24,
    LANEDOKU_TECHNIQUE_ALIGNED_PAIR_EXCLUSION = 25,
    LANEDOKU_TECHNIQUE_CHAINS = 26,     /* in a rating: those up to a limit of 6.2 or more do not suffice */
    LANEDOKU_TECHNIQUE_ASSUMPTION = 27, /* this and the next two occur only in steps */
    LANEDOKU_TECHNIQUE_CONTRADICTION = 28,
    LANEDOKU_TECHNIQUE_REFUTATION = 29,
    LANEDOKU_TECHNIQUE_BEYOND = 30,      /* in a rating: those up to a limit below 6.2 do not suffice */
    LANEDOKU_TECHNIQUE_WRONG_ENTRY = 31, /* only in a hint */
    LANEDOKU_TECHNIQUE_X_CYCLE = 32,     /* from here on, they are rated above 6.2 */
    LANEDOKU_TECHNIQUE_Y_CYCLE = 33,
    LANEDOKU_TECHNIQUE_FORCING_X_CHAIN = 34,
    LANEDOKU_TECHNIQUE_XY_CYCLE = 35,
    LANEDOKU_TECHNIQUE_FORCING_CHAIN = 36,
    LANEDOKU_TECHNIQUE_ALIGNED_TRIPLE_EXCLUSION = 37,
    LANEDOKU_TECHNIQUE_NISHIO = 38,
    LANEDOKU_TECHNIQUE_CELL_CHAINS = 39,
    LANEDOKU_TECHNIQUE_REGION_CHAINS = 40,
    LANEDOKU_TECHNIQUE_DYNAMIC_CHAINS = 41,
    LANEDOKU_TECHNIQUE_DYNAMIC_CHAINS_PLUS = 42,
    LANEDOKU_TECHNIQUE_NESTED_CHAINS = 43
} lanedoku_technique;

/* Such as "naked-pair"; NULL for any other value. */
LANEDOKU_API const char *lanedoku_technique_name(lanedoku_technique technique);

/* Requires that the hardest step is of this technique. LANEDOKU_TECHNIQUE_CHAINS stands for all above 6.2. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_technique(lanedoku_recipe *recipe, lanedoku_technique technique);

/* Sets the range of ratings by name: "easy" is up to 1.5, "medium" 1.7 to 2.5, "hard" 2.6 to 4.4, "expert" 4.5 to 7.4,
 * and "extreme" 7.5 and up. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_grade(lanedoku_recipe *recipe, const char *grade);

/* The name of the grade of a rating that was made under that rating limit. It is NULL for LANEDOKU_UNRATED, and for
 * LANEDOKU_RATING_BEYOND if the limit is below 7.4, which is too low to tell. */
LANEDOKU_API const char *lanedoku_grade_name(int rating, int limit);

/* Writes each puzzle's rating, the lanedoku_technique that earned it, its trial-and-error depth from 0 to 3, and its
 * verdict. Each output may be NULL, which saves its work. A puzzle that is not unique is LANEDOKU_UNRATED in the first
 * three. The budget applies to finding the verdict. */
LANEDOKU_API lanedoku_status lanedoku_rate_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                 size_t count, const void *puzzles, size_t puzzle_stride,
                                                 uint8_t *ratings, uint8_t *techniques, uint8_t *depths,
                                                 uint8_t *verdicts);

/* As lanedoku_rate_batch, with two more ratings: the pearl (EP) is the hardest step up to the first placement, and the
 * diamond (ED) is the first step. Without `ratings` and `techniques` it stops at that placement. */
LANEDOKU_API lanedoku_status lanedoku_rate_ep_ed_batch(const lanedoku_options *options, lanedoku_encoding encoding,
                                                       size_t count, const void *puzzles, size_t puzzle_stride,
                                                       uint8_t *ratings, uint8_t *pearls, uint8_t *diamonds,
                                                       uint8_t *techniques, uint8_t *verdicts);

typedef enum {
    LANEDOKU_LINK_ASSUMPTION = 0, /* starts a branch, and ends any earlier one of its level */
    LANEDOKU_LINK_WEAK = 1,       /* false, as its premise is true in the same cell or house */
    LANEDOKU_LINK_STRONG = 2,     /* true, as its premises were the only other choices in the cell or house */
    LANEDOKU_LINK_PATTERN = 3,    /* false, by locked candidates, a pair or an X-wing that its premises leave */
    LANEDOKU_LINK_CONCLUSION = 4  /* follows from the branches just before it, in which its premises lie */
} lanedoku_link_kind;

#define LANEDOKU_NO_HOUSE 255

/* One statement in a chain: that a cell has a digit, or does not. */
typedef struct {
    lanedoku_link_kind kind;
    int level; /* how many of the chain's assumptions it rests on; those of level 0 are the step's result */
    int cell, digit, is_true;
    int house; /* of a weak or strong link between cells: rows are 0 to 8, columns 9 to 17 and boxes 18 to 26 */
    size_t premise_count;
    const size_t *premises; /* the indexes of earlier links */
    const char *reason;     /* in English */
} lanedoku_link;

/* The library owns it, and a later release may add members at its end. Each array but `links` has 81 entries. */
typedef struct {
    lanedoku_technique technique;
    int rating;
    int level;                  /* how many assumptions it rests on */
    int cell, digit;            /* what it places, or LANEDOKU_NO_CELL and 0 */
    const char *reason;         /* in English */
    const uint8_t *values;      /* before the step */
    const uint16_t *candidates; /* before the step; 0 in a filled cell */
    const uint16_t *removed;    /* other than by the digit that it places */
    const uint16_t *pattern;    /* the candidates that the reason is about */
    const char *name;           /* a chain's everyday name, such as "Skyscraper", or NULL */
    const char *notation;       /* a chain in Eureka notation, or NULL */
    size_t link_count;          /* 0 for any step but a chain */
    const lanedoku_link *links;
    uint32_t houses;       /* those that the reason is about: bit h is house h, numbered as in a link */
    const uint8_t *causes; /* 1 in each filled cell whose digit rules out what a single, a locked digit, a set, a fish
                              or a contradiction needs ruled out. What earlier steps have removed has no such cell. */
} lanedoku_step;

/* The step lasts for this call. Return non-zero to cancel. */
typedef int (*lanedoku_step_visitor)(void *context, const lanedoku_step *step);

/* The remaining calls of this part take one puzzle. */

/* Writes the verdict, and then if that is unique visits each step to the solution. */
LANEDOKU_API lanedoku_status lanedoku_explain(const lanedoku_options *options, lanedoku_encoding encoding,
                                              const void *puzzle, lanedoku_step_visitor visit, void *context,
                                              uint8_t *verdict);

/* The same for a game in progress. `entries` is the player's grid, in the puzzle's encoding, with or without the
 * givens; it may be NULL. If one is wrong, the only step is a LANEDOKU_TECHNIQUE_WRONG_ENTRY whose pattern holds it.
 * Otherwise the steps go on from the entries, up to the first placement. The budget applies. */
LANEDOKU_API lanedoku_status lanedoku_hint(const lanedoku_options *options, lanedoku_encoding encoding,
                                           const void *puzzle, const void *entries, lanedoku_step_visitor visit,
                                           void *context, uint8_t *verdict);

/* Writes masks of the digits that each cell has in any solution, and of those that it has in exactly one. Each of the
 * latter, as a clue, makes the puzzle unique. An invalid record is LANEDOKU_ERROR_ARGUMENT, here and in the next. */
LANEDOKU_API lanedoku_status lanedoku_ambiguity(const lanedoku_options *options, lanedoku_encoding encoding,
                                                const void *puzzle, uint16_t possible[81], uint16_t deciding[81]);

/* Writes a part of the puzzle that has no solution, but has one without any one of its cells. That is all blanks if the
 * puzzle has a solution. */
LANEDOKU_API lanedoku_status lanedoku_conflict(const lanedoku_options *options, lanedoku_encoding encoding,
                                               const void *puzzle, void *conflict);

typedef enum {
    LANEDOKU_DESCRIBE_JSON = 1,   /* JSON Lines in place of prose */
    LANEDOKU_DESCRIBE_STATES = 2, /* in JSON, the grid and the candidates after each step */
    LANEDOKU_DESCRIBE_HINT = 4    /* the next step alone */
} lanedoku_describe_flag;

/* A part of an explanation, with the facts that it tells, for drawing them; the others are NULL. The library owns it,
 * and a later release may add members at its end. */
typedef struct {
    const char *text; /* whole lines of ASCII, and a 0 after them; in JSON, one line */
    size_t size;
    const lanedoku_step *step;
    const uint16_t *possible, *deciding; /* as from lanedoku_ambiguity */
    const uint16_t *conflict;            /* as from lanedoku_conflict, in masks */
} lanedoku_passage;

/* The passage lasts for this call. Return non-zero to cancel. */
typedef int (*lanedoku_passage_visitor)(void *context, const lanedoku_passage *passage);

/* Visits the text of `lanedoku explain` for the puzzle, as record number `record`: the steps if it is unique, and
 * otherwise why it is not. `flags` is a sum of lanedoku_describe_flag. With `entries`, which may be NULL, the steps are
 * those of lanedoku_hint. A `puzzle` of NULL is an unreadable record. With LANEDOKU_ERROR_TIME_LIMIT the last passage
 * says that the time ran out. */
LANEDOKU_API lanedoku_status lanedoku_describe(const lanedoku_options *options, lanedoku_encoding encoding,
                                               const void *puzzle, const void *entries, unsigned flags, uint64_t record,
                                               lanedoku_passage_visitor visit, void *context, uint8_t *verdict);

/* ---- Other sizes and rules. The calls above are for the classic 9x9 puzzle, unless a recipe has a geometry.
 *
 * Here a grid is size * size bytes: 0 for a blank, or a value from 1 to the size. Otherwise each call works as the
 * classic one of the same name does, with a geometry in place of the encoding. */

typedef enum {
    LANEDOKU_RULE_X = 1,           /* Both diagonals hold every digit. */
    LANEDOKU_RULE_WINDOKU = 2,     /* So do the box-sized windows that stand one line in from the edges and apart. */
    LANEDOKU_RULE_DISJOINT = 4,    /* So do the cells that have the same place in each box. */
    LANEDOKU_RULE_ANTI_KNIGHT = 8, /* Cells a knight's move apart differ. */
    LANEDOKU_RULE_ANTI_KING = 16,  /* Cells that touch at a corner differ. */
    LANEDOKU_RULE_LATIN = 32,      /* There are no boxes. */
    LANEDOKU_RULE_OWN_REGIONS = 64 /* Each puzzle's grid is followed at once by its map of regions, in place of boxes.
                                      Solutions and other results are grids alone. */
} lanedoku_rule;

/* It never changes, so any number of calls may share it. */
typedef struct lanedoku_geometry lanedoku_geometry;

#define LANEDOKU_PROBLEM_SIZE 128

/* `size` is 4 to 16. `box_rows` is the height of a box, or 0 for the usual one, such as 2 for size 6. `rules` is a sum
 * of lanedoku_rule. `regions` is NULL, or a map that replaces the boxes: each cell's region, from 1 to the size. With
 * LANEDOKU_ERROR_ARGUMENT, `problem`, which may be NULL, gets the reason in English. */
LANEDOKU_API lanedoku_status lanedoku_geometry_new(int size, int box_rows, unsigned rules, const uint8_t *regions,
                                                   lanedoku_geometry **geometry, char problem[LANEDOKU_PROBLEM_SIZE]);
LANEDOKU_API void lanedoku_geometry_free(lanedoku_geometry *geometry);

LANEDOKU_API lanedoku_status lanedoku_geometry_solve_batch(const lanedoku_options *options,
                                                           const lanedoku_geometry *geometry, size_t count,
                                                           const uint8_t *puzzles, size_t puzzle_stride,
                                                           uint8_t *solutions, size_t solution_stride,
                                                           uint8_t *verdicts);

LANEDOKU_API lanedoku_status lanedoku_geometry_count_batch(const lanedoku_options *options,
                                                           const lanedoku_geometry *geometry, size_t count,
                                                           const uint8_t *puzzles, size_t puzzle_stride, uint64_t limit,
                                                           uint64_t *counts, uint8_t *verdicts);

LANEDOKU_API lanedoku_status lanedoku_geometry_verify_batch(const lanedoku_options *options,
                                                            const lanedoku_geometry *geometry, size_t count,
                                                            const uint8_t *puzzles, size_t puzzle_stride,
                                                            const uint8_t *solutions, size_t solution_stride,
                                                            uint8_t *fits);

/* Boxes that are not square are never transposed. A geometry with any rule, or with regions, is
 * LANEDOKU_ERROR_ARGUMENT. */
LANEDOKU_API lanedoku_status lanedoku_geometry_shuffle_batch(const lanedoku_options *options,
                                                             const lanedoku_geometry *geometry, size_t count,
                                                             const uint8_t *puzzles, size_t puzzle_stride,
                                                             uint64_t seed, uint64_t first, uint8_t *isomorphs,
                                                             size_t isomorph_stride, uint8_t *invalid);

/* The budget applies to each trial. A clue whose trial runs out of it stays, so that the result is unique but may not
 * be minimal, and may depend on the machine. */
LANEDOKU_API lanedoku_status lanedoku_geometry_minimize_batch(const lanedoku_options *options,
                                                              const lanedoku_geometry *geometry, size_t count,
                                                              const uint8_t *puzzles, size_t puzzle_stride,
                                                              uint64_t seed, uint64_t first, uint8_t *results,
                                                              size_t result_stride, uint8_t *verdicts);

/* Makes lanedoku_generate_batch write puzzles of this geometry, which must last as long as the recipe is used. NULL is
 * the classic one. Set it before the range of clues: a range that passes its number of cells is refused.
 *
 * With any geometry but the classic one, the encoding must be LANEDOKU_VALUES, and the budget applies as above. A
 * rating, a technique, a pattern, LANEDOKU_FROM_PATTERN and LANEDOKU_RULE_OWN_REGIONS are then problems. Only
 * generating finds that a geometry has no full grid, which is LANEDOKU_ERROR_ARGUMENT. */
LANEDOKU_API lanedoku_status lanedoku_recipe_set_geometry(lanedoku_recipe *recipe, const lanedoku_geometry *geometry);

/* Generates from the recipe that has this geometry, symmetry and range of clues; 0 and 0 give minimal puzzles. The
 * budget applies as above. */
LANEDOKU_API lanedoku_status lanedoku_geometry_generate_batch(const lanedoku_options *options,
                                                              const lanedoku_geometry *geometry,
                                                              lanedoku_symmetry symmetry, int fewest_clues,
                                                              int most_clues, size_t count, uint64_t seed,
                                                              uint64_t first, uint8_t *puzzles, size_t puzzle_stride,
                                                              uint8_t *solutions, size_t solution_stride);

/* Such as "anti-king", as the command's --rules takes it; NULL for any other value and for LANEDOKU_RULE_OWN_REGIONS.
 */
LANEDOKU_API const char *lanedoku_rule_name(lanedoku_rule rule);

/* ---- Any geometry. The calls from here on take both a geometry and an encoding. A geometry of NULL is the classic
 * one, which takes any encoding. The others take LANEDOKU_VALUES. */

/* How a text writes values. Each is named by its form at size 16, and a smaller size uses the start of the series. */
typedef enum {
    LANEDOKU_SYMBOLS_UNKNOWN = 0,
    LANEDOKU_SYMBOLS_FROM_ONE = 1,    /* 1-9A-G */
    LANEDOKU_SYMBOLS_FROM_ZERO = 2,   /* 0-9A-F */
    LANEDOKU_SYMBOLS_LETTERS = 3,     /* A-P */
    LANEDOKU_SYMBOLS_NUMBERS = 4,     /* numbers: 1 to 16, with something between them */
    LANEDOKU_SYMBOLS_PENCILMARKS = 5, /* only found, and never chosen */
    LANEDOKU_SYMBOLS_VARIANT = 6      /* likewise: the text is no grid, but one for lanedoku_variant_new */
} lanedoku_symbols;

/* The name that stands beside it above, or NULL. */
LANEDOKU_API const char *lanedoku_symbols_name(lanedoku_symbols symbols);
/* The 16 characters of the values from 1 on; NULL where values are not single characters. */
LANEDOKU_API const char *lanedoku_symbols_series(lanedoku_symbols symbols);

typedef enum {
    LANEDOKU_AS_PUZZLE = 0,   /* Its one puzzle, which may have a solution beside it. */
    LANEDOKU_AS_SOLUTION = 1, /* Its last full grid, or else its last grid. An empty text is all blanks. */
    LANEDOKU_AS_ANSWER = 2,   /* The grid in the last <answer> tags of a model's reply, or else its last grid. Blocks of
                                 <think> and <reasoning> do not count. */
    LANEDOKU_AS_REGIONS = 3,  /* A map with a label for each cell. Its regions are numbered as they first appear. */
    /* As a puzzle, but a text that fails because it is a variant gets LANEDOKU_SYMBOLS_VARIANT. */
    LANEDOKU_AS_PUZZLE_OR_VARIANT = 4
} lanedoku_text_role;

/* Decodes a grid from UTF-8 text, in any spelling that the command reads: a run of cells, a link, rows, a list, a frame
 * and so on. `*symbols` is the caller's choice or LANEDOKU_SYMBOLS_UNKNOWN, and becomes what was found; `symbols` may
 * be NULL. Pencilmarks need LANEDOKU_MASKS. A text without such a grid is LANEDOKU_ERROR_ARGUMENT, and then `problem`,
 * which may be NULL, gets the cause in English. */
LANEDOKU_API lanedoku_status lanedoku_decode(const lanedoku_geometry *geometry, lanedoku_encoding encoding,
                                             lanedoku_text_role role, const char *text, size_t size, void *grid,
                                             lanedoku_symbols *symbols, char problem[LANEDOKU_PROBLEM_SIZE]);

/* Decodes `count` texts, of which text i is the bytes from offsets[i] up to offsets[i + 1], as in an Arrow column.
 *
 * `symbols` has an entry for each. On entry it settles a doubt, as a puzzle's symbols do for its solution; where it is
 * LANEDOKU_SYMBOLS_UNKNOWN, those of the grid before do. It gets what was found. A text that fails gets
 * LANEDOKU_SYMBOLS_UNKNOWN there, or LANEDOKU_SYMBOLS_PENCILMARKS if it needs LANEDOKU_MASKS, and a grid whose bytes
 * are all 255, which every call finds invalid. lanedoku_decode tells the cause. */
LANEDOKU_API lanedoku_status lanedoku_decode_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                   lanedoku_encoding encoding, lanedoku_text_role role,
                                                   lanedoku_symbols chosen, size_t count, const char *text,
                                                   const int64_t *offsets, void *grids, size_t grid_stride,
                                                   uint8_t *symbols);

/* The solution is in the puzzle's encoding, and lasts for this call. Return non-zero to cancel. */
typedef int (*lanedoku_solution_visitor)(void *context, const void *solution);

/* Visits the solutions of one puzzle on the calling thread, in no set order, up to `limit`; 0 is no limit. `verdict` is
 * as in lanedoku_count_batch, and may be NULL. The budget applies. */
LANEDOKU_API lanedoku_status lanedoku_solutions(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                lanedoku_encoding encoding, const void *puzzle, uint64_t limit,
                                                lanedoku_solution_visitor visit, void *context, uint8_t *verdict);

/* How two puzzles are compared: a sum of these. With 0, a puzzle equals its isomorphs, which only the classic geometry
 * has. Pencilmarks can be compared only by their solutions. */
typedef enum {
    LANEDOKU_COMPARE_EXACT = 1, /* Cells are compared as they stand. */
    LANEDOKU_COMPARE_GRIDS = 2  /* Solutions are compared, so a puzzle that is not unique equals no other. */
} lanedoku_comparison;

/* An audit is given the sum of the findings that it is to look for, and gives each puzzle the sum of those it has. */
typedef enum {
    LANEDOKU_FINDING_NOT_UNIQUE = 1,     /* The verdict says why. An invalid record has this one, asked for or not. */
    LANEDOKU_FINDING_WRONG_SOLUTION = 2, /* One of all blanks is missing, which is wrong only beside a unique puzzle. */
    LANEDOKU_FINDING_NOT_MINIMAL = 4,
    LANEDOKU_FINDING_DUPLICATE = 8, /* It equals an earlier puzzle, and none that is excluded. */
    LANEDOKU_FINDING_LEAK = 16      /* It equals one that is excluded. */
} lanedoku_finding;

/* It remembers the excluded puzzles, and the others only if it looks for duplicates. Only one call at a time may use
 * it. */
typedef struct lanedoku_audit lanedoku_audit;

/* The geometry must outlive the audit. With LANEDOKU_ERROR_ARGUMENT, `problem`, which may be NULL, gets the reason. */
LANEDOKU_API lanedoku_status lanedoku_audit_new(const lanedoku_geometry *geometry, unsigned findings,
                                                unsigned comparison, lanedoku_audit **audit,
                                                char problem[LANEDOKU_PROBLEM_SIZE]);
LANEDOKU_API void lanedoku_audit_free(lanedoku_audit *audit);

/* Adds puzzles that the audited ones must not equal, such as a training set. It must come before lanedoku_audit_batch.
 * `invalid`, which may be NULL, gets 1 for each invalid record and 0 for the others. */
LANEDOKU_API lanedoku_status lanedoku_audit_exclude(const lanedoku_options *options, lanedoku_audit *audit,
                                                    lanedoku_encoding encoding, size_t count, const void *puzzles,
                                                    size_t puzzle_stride, uint8_t *invalid);

/* Writes each puzzle's findings. `solutions` are the stated ones, and are read only to find wrong ones. `verdicts` and
 * `classes` may be NULL. Classes are numbered as in lanedoku_classify_batch, the excluded ones first; one that the
 * audit does not remember is LANEDOKU_NO_CLASS. The budget applies to the verdicts. */
LANEDOKU_API lanedoku_status lanedoku_audit_batch(const lanedoku_options *options, lanedoku_audit *audit,
                                                  lanedoku_encoding encoding, size_t count, const void *puzzles,
                                                  size_t puzzle_stride, const void *solutions, size_t solution_stride,
                                                  uint8_t *findings, uint8_t *verdicts, uint64_t *classes);

#define LANEDOKU_NO_PART UINT32_MAX

/* Assigns each puzzle to one of `part_count` parts, from 0, so that puzzles which compare equal share a part on every
 * machine and in every release. With H as the top 32 bits of the XXH64 hash, with seed 0, of the compared grid as a
 * line of dots and the symbols 1-9A-G, the part is H * part_count / 2^32. Unless the comparison is exact, that grid is
 * the canonical form. An invalid record, and a puzzle with no grid to compare, get LANEDOKU_NO_PART. */
LANEDOKU_API lanedoku_status lanedoku_part_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                 lanedoku_encoding encoding, unsigned comparison, size_t count,
                                                 const void *puzzles, size_t puzzle_stride, uint32_t part_count,
                                                 uint32_t *parts);

typedef enum {
    LANEDOKU_SCORE_CORRECT = 0,    /* It is a solution. If the puzzle has several, any is correct. */
    LANEDOKU_SCORE_WRONG = 1,      /* It is a grid, but no solution. */
    LANEDOKU_SCORE_UNREADABLE = 2, /* It is no grid. */
    LANEDOKU_SCORE_INVALID = 3     /* The puzzle is. */
} lanedoku_score;

/* Such as "correct"; NULL for any other value. */
LANEDOKU_API const char *lanedoku_score_name(lanedoku_score score);

/* A cell is right if some solution has its value there. Copying the clues earns cells, but no blanks. */
typedef struct {
    uint16_t score; /* a lanedoku_score */
    uint16_t cells_right;
    uint16_t blanks, blanks_right; /* the cells that the puzzle leaves open */
} lanedoku_mark;

/* Marks an answer for each puzzle. A `puzzle_stride` of 0 gives all answers to one puzzle. Answers are LANEDOKU_VALUES
 * in any encoding of the puzzles. A value past the size, such as padding, is a wrong cell, and an answer whose bytes
 * are all 255 is unreadable. */
LANEDOKU_API lanedoku_status lanedoku_score_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                  lanedoku_encoding encoding, size_t count, const void *puzzles,
                                                  size_t puzzle_stride, const uint8_t *answers, size_t answer_stride,
                                                  lanedoku_mark *marks);

/* Writes a mask for each cell of each puzzle: the digits that the cell has in some solution. They are all 0 where the
 * verdict is none, invalid or unknown. The budget applies to each search.
 *
 * With `legal` they are the digits that no clue rules out. Nothing is searched then, so a valid puzzle is unknown. */
LANEDOKU_API lanedoku_status lanedoku_candidates_batch(const lanedoku_options *options,
                                                       const lanedoku_geometry *geometry, lanedoku_encoding encoding,
                                                       size_t count, const void *puzzles, size_t puzzle_stride,
                                                       int legal, uint16_t *masks, size_t mask_stride,
                                                       uint8_t *verdicts);

/* ---- Variants: puzzles with cages, lines or dots. Each has its own size, rules and candidates.
 *
 * A batch is an array of pointers, in which NULL is an invalid record. Grids are LANEDOKU_VALUES. A stride must leave
 * room for the largest grid of the batch, and 256 cells always do. Nothing is written for NULL but its verdict. */

/* It never changes, so any number of calls may share it. */
typedef struct lanedoku_variant lanedoku_variant;

/* Reads constraint text, a killer string, f-puzzles' JSON or link, or a game id of Solo. `geometry` may be NULL; the
 * puzzle must otherwise have its size, and gets its rules too. With LANEDOKU_ERROR_ARGUMENT, `problem`, which may be
 * NULL, gets the reason in English, such as the name of a rule that is not known. A grid beside the rules gives further
 * clues, unless it is full. */
LANEDOKU_API lanedoku_status lanedoku_variant_new(const char *text, size_t size, const lanedoku_geometry *geometry,
                                                  lanedoku_variant **variant, char problem[LANEDOKU_PROBLEM_SIZE]);

/* The same for a killer in two strings: a label for each cell, and the sums in the order in which the labels first
 * appear. `clues` is a grid, or NULL. */
LANEDOKU_API lanedoku_status lanedoku_variant_new_killer(const char *cages, const char *sums, const uint8_t *clues,
                                                         const lanedoku_geometry *geometry, lanedoku_variant **variant,
                                                         char problem[LANEDOKU_PROBLEM_SIZE]);

/* The same for one puzzle of that geometry, so that lanedoku_variant_write can write it. */
LANEDOKU_API lanedoku_status lanedoku_variant_new_plain(const lanedoku_geometry *geometry, lanedoku_encoding encoding,
                                                        const void *puzzle, lanedoku_variant **variant,
                                                        char problem[LANEDOKU_PROBLEM_SIZE]);
LANEDOKU_API void lanedoku_variant_free(lanedoku_variant *variant);

/* Writes the arguments that lanedoku_geometry_new would take for its houses, and its cells' candidates, with one bit
 * for a clue. `regions` gets NULL unless a map replaces the boxes. Each output may be NULL. Returns the size. */
LANEDOKU_API int lanedoku_variant_tell(const lanedoku_variant *variant, int *box_rows, unsigned *rules,
                                       const uint8_t **regions, const uint16_t **candidates);

/* A later release may add to these. */
typedef enum {
    LANEDOKU_DRAWING_NOTE = 0,           /* The rule has no cells, so its name stands beside the grid. */
    LANEDOKU_DRAWING_CAGE = 1,           /* a dashed outline, with any number in its first cell */
    LANEDOKU_DRAWING_SHADING = 2,        /* of all its cells */
    LANEDOKU_DRAWING_LINE = 3,           /* through its cells in order */
    LANEDOKU_DRAWING_THERMOMETER = 4,    /* a line with a bulb on its first cell */
    LANEDOKU_DRAWING_ARROW = 5,          /* from a ring around its first cell, or as many cells as any number says */
    LANEDOKU_DRAWING_RINGED_LINE = 6,    /* a line with a ring at each end */
    LANEDOKU_DRAWING_DOT = 7,            /* between its two cells, with any number in it */
    LANEDOKU_DRAWING_NAME = 8,           /* its name, between its two cells */
    LANEDOKU_DRAWING_INEQUALITY = 9,     /* between its two cells, and open to the first */
    LANEDOKU_DRAWING_CORNER = 10,        /* its numbers, in a ring where its four cells meet */
    LANEDOKU_DRAWING_OUTSIDE = 11,       /* its number, outside the grid before its first cell */
    LANEDOKU_DRAWING_OUTSIDE_ARROW = 12, /* the same, with an arrow along its diagonal */
    LANEDOKU_DRAWING_LETTER = 13         /* a letter of its own, in each of its cells */
} lanedoku_drawing;

/* One cage, line or dot. The pointers last as long as the variant. */
typedef struct {
    const char *name; /* as in constraint text, such as "Thermo" */
    lanedoku_drawing drawing;
    uint32_t colour; /* 0xRRGGBB */
    size_t cell_count;
    const uint8_t *cells;
    size_t number_count; /* 0 where the number is the usual one, such as a black dot's 2 */
    int numbers[4];
} lanedoku_constraint;

/* Returns 0 past the last. */
LANEDOKU_API int lanedoku_variant_constraint(const lanedoku_variant *variant, size_t index,
                                             lanedoku_constraint *constraint);

typedef enum { LANEDOKU_FORMAT_CONSTRAINTS = 0, LANEDOKU_FORMAT_F_PUZZLES = 1 /* a link */ } lanedoku_variant_format;

/* Writes the length of the text, and if `capacity` is more than that, the text and a 0. A rule that the format lacks is
 * LANEDOKU_ERROR_ARGUMENT, and `problem`, which may be NULL, names it. */
LANEDOKU_API lanedoku_status lanedoku_variant_write(const lanedoku_variant *variant, lanedoku_variant_format format,
                                                    char *text, size_t capacity, size_t *length,
                                                    char problem[LANEDOKU_PROBLEM_SIZE]);

LANEDOKU_API lanedoku_status lanedoku_variant_solve_batch(const lanedoku_options *options, size_t count,
                                                          const lanedoku_variant *const *variants, uint8_t *solutions,
                                                          size_t solution_stride, uint8_t *verdicts);

LANEDOKU_API lanedoku_status lanedoku_variant_count_batch(const lanedoku_options *options, size_t count,
                                                          const lanedoku_variant *const *variants, uint64_t limit,
                                                          uint64_t *counts, uint8_t *verdicts);

LANEDOKU_API lanedoku_status lanedoku_variant_solutions(const lanedoku_options *options,
                                                        const lanedoku_variant *variant, uint64_t limit,
                                                        lanedoku_solution_visitor visit, void *context,
                                                        uint8_t *verdict);

LANEDOKU_API lanedoku_status lanedoku_variant_verify_batch(const lanedoku_options *options, size_t count,
                                                           const lanedoku_variant *const *variants,
                                                           const uint8_t *solutions, size_t solution_stride,
                                                           uint8_t *fits);

/* Whether a full grid breaks a cage, a line or a dot. If so, `name` gets the first, as in "Cage 10 at r1c1". */
LANEDOKU_API int lanedoku_variant_breach(const lanedoku_variant *variant, const uint8_t *grid,
                                         char name[LANEDOKU_PROBLEM_SIZE]);

LANEDOKU_API lanedoku_status lanedoku_variant_score_batch(const lanedoku_options *options, size_t count,
                                                          const lanedoku_variant *const *variants,
                                                          const uint8_t *answers, size_t answer_stride,
                                                          lanedoku_mark *marks);

/* A legal digit also leaves each rule of its cell, taken alone with the clues, a way to be met. */
LANEDOKU_API lanedoku_status lanedoku_variant_candidates_batch(const lanedoku_options *options, size_t count,
                                                               const lanedoku_variant *const *variants, int legal,
                                                               uint16_t *masks, size_t mask_stride, uint8_t *verdicts);

/* Makes killers number `first` onwards of the seed's sequence: unique, with no clues, and with connected cages of 2 to
 * 5 cells. The caller frees each, and after a failure they are all NULL. `geometry` may be NULL, and has a size up to 9
 * and no LANEDOKU_RULE_OWN_REGIONS. `solutions` may be NULL. */
LANEDOKU_API lanedoku_status lanedoku_killer_generate_batch(const lanedoku_options *options,
                                                            const lanedoku_geometry *geometry, size_t count,
                                                            uint64_t seed, uint64_t first, lanedoku_variant **killers,
                                                            uint8_t *solutions, size_t solution_stride);

#ifdef __cplusplus
}
#endif

#endif
