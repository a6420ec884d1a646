// A puzzle's explanation as text: its steps if it is unique, and otherwise why it is not.
#include <stdlib.h>

#include "batch/solve.h"
#include "logic/passage.h"
#include "platform/clock.h"

typedef struct {
    const lanedoku_options *caller;
    lanedoku_passage_visitor visit;
    void *context;
    const Wording *wording;
    Account account;
    PassageText text;
    double deadline;        // by clock_seconds; 0 for none
    lanedoku_status status; // the first failure
} Description;

static void note_status(Description *description, lanedoku_status status) {
    if (!description->status) description->status = status;
}

// Gives the text so far to the visitor.
static void deliver(Description *description, lanedoku_passage passage) {
    PassageText *text = &description->text;
    passage.text = text->room.data;
    passage.size = text->size;
    if (text->room.has_failed) description->status = LANEDOKU_ERROR_MEMORY;
    else if (text->size && description->visit(description->context, &passage))
        description->status = LANEDOKU_ERROR_CANCELLED;
    text->size = 0;
}

static bool may_deliver(const Description *description) {
    return !description->status || description->status == LANEDOKU_ERROR_TIME_LIMIT;
}

// Searches know no time limit, so their progress callback keeps it.
static int must_stop(void *context, size_t done, size_t total) {
    Description *description = context;
    const lanedoku_options *caller = description->caller;
    if (caller->progress && caller->progress(caller->progress_context, done, total))
        note_status(description, LANEDOKU_ERROR_CANCELLED);
    if (description->deadline && clock_seconds() > description->deadline)
        note_status(description, LANEDOKU_ERROR_TIME_LIMIT);
    return description->status;
}

static void solve(Description *description, const lanedoku_options *options) {
    Account *account = &description->account;
    uint16_t solution[CELLS];
    uint8_t verdict;
    note_status(description, batch_solve(options, &(Batch){LANEDOKU_MASKS, 1, account->puzzle, 0, 2, solution,
                                                           .verdicts = &verdict}));
    account->verdict = description->status ? LANEDOKU_UNKNOWN : (lanedoku_verdict)verdict;
    if (account->verdict == LANEDOKU_UNIQUE) record_write(LANEDOKU_TEXT, solution, (uint8_t *)account->solution);
}

static void describe_puzzle(Description *description) {
    Account *account = &description->account;
    lanedoku_options options = *description->caller;
    uint16_t possible[CELLS], deciding[CELLS], conflict[CELLS];
    lanedoku_passage facts = {0};
    options.max_guesses = 0;
    if (options.progress || options.time_limit) lanedoku_options_set_progress(&options, must_stop, description);
    if (account->puzzle) solve(description, &options);
    if (account->verdict == LANEDOKU_MULTIPLE) {
        note_status(description, lanedoku_ambiguity(&options, LANEDOKU_MASKS, account->puzzle, possible, deciding));
        if (!description->status) facts = (lanedoku_passage){.possible = possible, .deciding = deciding};
    } else if (account->verdict == LANEDOKU_NONE) {
        note_status(description, lanedoku_conflict(&options, LANEDOKU_MASKS, account->puzzle, conflict));
        if (!description->status) facts.conflict = conflict;
    }
    if (!may_deliver(description)) return;
    description->wording->opening(&description->text, account, &facts);
    deliver(description, facts);
}

// Without entries a hint is one step, but one that needs an assumption goes on to its refutation.
static bool is_last_step(const Account *account, const lanedoku_step *step) {
    return account->flags & LANEDOKU_DESCRIBE_HINT && !account->entries && !step->level;
}

static int describe_step(void *context, const lanedoku_step *step) {
    Description *description = context;
    Account *account = &description->account;
    account->steps++;
    if (step->rating > account->hardest) account->hardest = step->rating;
    description->wording->step(&description->text, account, step);
    deliver(description, (lanedoku_passage){.step = step});
    return description->status || is_last_step(account, step);
}

static void describe_steps(Description *description) {
    const Account *account = &description->account;
    lanedoku_options options = *description->caller;
    uint8_t verdict;
    options.max_guesses = 0;
    if (options.progress) lanedoku_options_set_progress(&options, must_stop, description);
    lanedoku_status status = account->entries ? lanedoku_hint(&options, LANEDOKU_MASKS, account->puzzle,
                                                              account->entries, describe_step, description, &verdict)
                                              : lanedoku_explain(&options, LANEDOKU_MASKS, account->puzzle,
                                                                 describe_step, description, &verdict);
    // Every cancel but that at the end of a hint has been noted already.
    if (status != LANEDOKU_ERROR_CANCELLED) note_status(description, status);
    if (description->status || !description->wording->ending) return;
    description->wording->ending(&description->text, account);
    deliver(description, (lanedoku_passage){0});
}

// NULL if the record is missing or invalid.
static const uint16_t *read_masks(lanedoku_encoding encoding, const void *record, uint16_t masks[CELLS]) {
    if (!record || !record_is_valid(encoding, record)) return NULL;
    record_read(encoding, record, masks);
    return masks;
}

lanedoku_status lanedoku_describe(const lanedoku_options *options, lanedoku_encoding encoding, const void *puzzle,
                                  const void *entries, unsigned flags, uint64_t record, lanedoku_passage_visitor visit,
                                  void *context, uint8_t *verdict) {
    enum { ALL_FLAGS = LANEDOKU_DESCRIBE_JSON | LANEDOKU_DESCRIBE_STATES | LANEDOKU_DESCRIBE_HINT };
    if (!visit || !verdict || (unsigned)encoding > LANEDOKU_MASKS || flags & ~(unsigned)ALL_FLAGS ||
        (entries && !record_is_valid(encoding, entries)))
        return LANEDOKU_ERROR_ARGUMENT;
    uint16_t given[CELLS], entered[CELLS];
    options = options_or_defaults(options);
    Description description = {.caller = options,
                               .visit = visit,
                               .context = context,
                               .wording = flags & LANEDOKU_DESCRIBE_JSON ? &IN_JSON : &IN_PROSE,
                               .account = {.record = record,
                                           .flags = entries ? flags | LANEDOKU_DESCRIBE_HINT : flags,
                                           .puzzle = read_masks(encoding, puzzle, given),
                                           .entries = read_masks(encoding, entries, entered),
                                           .verdict = LANEDOKU_INVALID},
                               .deadline = options->time_limit ? clock_seconds() + options->time_limit : 0};
    describe_puzzle(&description);
    *verdict = (uint8_t)description.account.verdict;
    if (!description.status && *verdict == LANEDOKU_UNIQUE) describe_steps(&description);
    if (description.status == LANEDOKU_ERROR_TIME_LIMIT) {
        description.wording->out_of_time(&description.text, &description.account);
        deliver(&description, (lanedoku_passage){0});
    }
    free(description.text.room.data);
    return description.status;
}
