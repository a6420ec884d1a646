#include "logic/chains/proof.h"

#include <assert.h>
#include <string.h>

#include "logic/chains/notation.h"

// Writes the links for one search. An inner chain gets a writer of its own.
typedef struct Writer {
    Proof *proof;
    ChainSearch *search;
    const LinkGraph *graph;
    const struct Writer *outer;
} Writer;

bool proof_lacks_memory(const Proof *proof) {
    return proof->links.has_failed || proof->premises.has_failed || proof->words.has_failed ||
           proof->notation.has_failed;
}

void proof_free(Proof *proof) {
    free(proof->links.data);
    free(proof->premises.data);
    free(proof->words.data);
    free(proof->notation.data);
}

// ---- One link

static int house_of_group(int group) { return group < CELLS ? LANEDOKU_NO_HOUSE : (group - CELLS) / DIGITS; }

static lanedoku_link *newest_link(const Proof *proof) {
    return (lanedoku_link *)proof->links.data + proof->link_count - 1;
}

// Returns the room for its sentence, or NULL when out of memory. The premises and sentences lie one after another, and
// get their pointers at the end, since the memory may move until then.
static char *add_link(const Writer *writer, lanedoku_link_kind kind, int literal, int house) {
    Proof *proof = writer->proof;
    if (proof_lacks_memory(proof)) return NULL;
    if (proof->link_count) proof->words_size += strlen((char *)proof->words.data + proof->words_size) + 1;
    if (!scratch_reserve(&proof->links, (proof->link_count + 1) * sizeof(lanedoku_link)) ||
        !scratch_reserve(&proof->words, proof->words_size + REASON_SIZE))
        return NULL;
    int candidate = candidate_of(literal);
    proof->link_of[proof->level][literal] = proof->link_count++;
    *newest_link(proof) = (lanedoku_link){.kind = kind,
                                          .level = proof->level,
                                          .cell = cell_of(writer->graph, candidate),
                                          .digit = digit_in(digit_mask_of(writer->graph, candidate)),
                                          .is_true = says_true(literal),
                                          .house = house};
    char *sentence = (char *)proof->words.data + proof->words_size;
    *sentence = 0;
    return sentence;
}

// A candidate that an inner position lacks was decided further out.
static size_t link_of(const Writer *writer, int literal) {
    int level = writer->proof->level;
    for (; writer->outer && !set_has(writer->search->position.alive, candidate_of(literal)); level--)
        writer = writer->outer;
    return writer->proof->link_of[level][literal];
}

static void add_premise(Proof *proof, size_t link) {
    if (proof_lacks_memory(proof) || !scratch_reserve(&proof->premises, (proof->premise_count + 1) * sizeof link))
        return;
    ((size_t *)proof->premises.data)[proof->premise_count++] = link;
    newest_link(proof)->premise_count++;
}

// As "r1c2 is not 5", between two texts.
static void say_literal(const Writer *writer, char *sentence, const char *before, int literal, const char *after) {
    int candidate = candidate_of(literal);
    say(sentence, says_true(literal) ? "%s%c is %d%s" : "%s%c is not %d%s", before, cell_of(writer->graph, candidate),
        digit_mask_of(writer->graph, candidate), after);
}

static void add_assumption(const Writer *writer, int literal) {
    const Proof *proof = writer->proof;
    bool is_next_case = proof->link_count && newest_link(proof)->level >= proof->level;
    char *sentence = add_link(writer, LANEDOKU_LINK_ASSUMPTION, literal, LANEDOKU_NO_HOUSE);
    say_literal(writer, sentence, is_next_case ? "Suppose instead that " : "Suppose that ", literal, ".");
}

static void add_weak_link(const Writer *writer, int true_candidate, int rival) {
    int house = house_of_group(shared_group(writer->graph, true_candidate, rival));
    char *sentence = add_link(writer, LANEDOKU_LINK_WEAK, false_literal(rival), house);
    add_premise(writer->proof, link_of(writer, true_literal(true_candidate)));
    say_literal(writer, sentence, "Then ", false_literal(rival), ", as ");
    if (house == LANEDOKU_NO_HOUSE) say(sentence, "it is %d.", digit_mask_of(writer->graph, true_candidate));
    else
        say(sentence, "%h has its %d in %c.", house, digit_mask_of(writer->graph, rival),
            cell_of(writer->graph, true_candidate));
}

static void add_strong_link(const Writer *writer, int candidate, int group) {
    int house = house_of_group(group);
    char *sentence = add_link(writer, LANEDOKU_LINK_STRONG, true_literal(candidate), house);
    EACH_IN_SET(member, writer->graph->words, members_of(writer->graph, group)[w])
    if (member != candidate) add_premise(writer->proof, link_of(writer, false_literal(member)));
    say_literal(writer, sentence, "Then ", true_literal(candidate), ", as ");
    if (house == LANEDOKU_NO_HOUSE) say(sentence, "it has no other candidate left.");
    else say(sentence, "%h has no other place left for %d.", house, digit_mask_of(writer->graph, candidate));
}

static void add_pattern_link(const Writer *writer, int candidate, const Lemma *lemma) {
    const Pattern *pattern = &lemma->pattern;
    int one = pattern->confined[0].group, other = pattern->confined[1].group, house = house_of_group(one);
    char *sentence = add_link(writer, LANEDOKU_LINK_PATTERN, false_literal(candidate), LANEDOKU_NO_HOUSE);
    EACH_IN_SET(premise, writer->graph->words, lemma->premises[w])
    add_premise(writer->proof, link_of(writer, false_literal(premise)));
    say_literal(writer, sentence, "Then ", false_literal(candidate), ", as ");
    unsigned members = pattern->confined[0].members;
    if (pattern->technique == LANEDOKU_TECHNIQUE_NAKED_PAIR)
        return say(sentence, "%c and %c now hold only %d (a naked pair).", one, other, members);
    unsigned digits = 1U << (one - CELLS) % DIGITS | 1U << (other - CELLS) % DIGITS;
    Cells cells = cells_at(house, members);
    if (pattern->technique == LANEDOKU_TECHNIQUE_HIDDEN_PAIR)
        say(sentence, "in %h, %d now fit only in %C (a hidden pair).", house, digits, &cells);
    else if (pattern->technique == LANEDOKU_TECHNIQUE_X_WING)
        say(sentence, "in %H, %d now fits only in %H (an X-wing).",
            1U << house % HOUSES | 1U << house_of_group(other) % HOUSES, digits,
            members << (house < FIRST_COLUMN ? FIRST_COLUMN : FIRST_ROW));
    else
        say(sentence, "in %h, %d now fits only in %h (locked candidates).", house, digits,
            house_of_group(pattern->removed[0].group));
}

// ---- Conclusions

static char *add_conclusion(const Writer *writer, int literal, const size_t *ends, int count) {
    char *sentence = add_link(writer, LANEDOKU_LINK_CONCLUSION, literal, LANEDOKU_NO_HOUSE);
    for (int i = 0; i < count; i++) add_premise(writer->proof, ends[i]);
    return sentence;
}

static void say_cases(const Writer *writer, char *sentence, const Argument *argument) {
    int source = argument->source;
    if (argument->shape == BOTH_WAYS) say_literal(writer, sentence, "Whether or not ", true_literal(source), ", ");
    else if (source < CELLS) say(sentence, "Whichever digit %c has, ", source);
    else say(sentence, "Wherever %h has its %d, ", house_of_group(source), 1U << (source - CELLS) % DIGITS);
    say_literal(writer, sentence, "", argument->target, ".");
}

static void say_refutation(const Writer *writer, char *sentence, int assumption, int clash) {
    say_literal(writer, sentence, "If ", assumption, ", then ");
    if (clash == candidate_of(assumption)) say(sentence, "the opposite follows.");
    else say(sentence, "%c both is and is not %d.", cell_of(writer->graph, clash), digit_mask_of(writer->graph, clash));
    say_literal(writer, sentence, " So ", opposite_of(assumption), ".");
}

// ---- Static chains

// Returns the link of its last literal.
static size_t add_path(const Writer *writer, const Path *path) {
    add_assumption(writer, path->literals[0]);
    for (int i = 1; i < path->count; i++) {
        int candidate = candidate_of(path->literals[i]);
        if (says_true(path->literals[i])) add_strong_link(writer, candidate, path->groups[i]);
        else add_weak_link(writer, candidate_of(path->literals[i - 1]), candidate);
    }
    return writer->proof->link_count - 1;
}

// The first place in the loop, from `start` on and in steps of two, of a rival of the candidate.
static int place_of_rival(const Writer *writer, const Path *loop, int start, int candidate) {
    while (start + 2 < loop->count &&
           !set_has(rivals_of(writer->graph, candidate), candidate_of(loop->literals[start])))
        start += 2;
    return start;
}

// `first` is the link of the path's first literal.
static void conclude_removal(const Writer *writer, const Path *path, size_t first, bool is_closed, int candidate) {
    int one = is_closed ? place_of_rival(writer, path, 0, candidate) : 0;
    int other = is_closed ? place_of_rival(writer, path, 1, candidate) : path->count - 1;
    char *sentence = add_conclusion(writer, false_literal(candidate), (size_t[]){first + one, first + other}, 2);
    say_literal(writer, sentence, "So ", opposite_of(path->literals[one]), " or ");
    say_literal(writer, sentence, "", path->literals[other], ", and either way ");
    say_literal(writer, sentence, "", false_literal(candidate), ".");
}

// The outermost chain removes all that it can, and an inner one only what its branch uses.
static void add_alternating(const Writer *writer, const Argument *argument, const Path *path, Step *step) {
    Proof *proof = writer->proof;
    const LinkGraph *graph = writer->graph;
    int source = argument->source, last = candidate_of(path->literals[path->count - 1]);
    size_t first = proof->link_count, end = add_path(writer, path);
    if (is_loop(argument->shape)) add_weak_link(writer, last, source);
    proof->level--;
    if (says_true(argument->target))
        return say_refutation(writer, add_conclusion(writer, argument->target, (size_t[]){first, end}, 2),
                              false_literal(source), source);
    SetWord removals[MOST_SET_WORDS] = {0};
    if (!step) set_add(removals, candidate_of(argument->target));
    else if (is_loop(argument->shape)) loop_removals(graph, &graph->start, path, removals);
    else
        for (int w = 0; w < graph->words; w++) removals[w] = rivals_of(graph, source)[w] & rivals_of(graph, last)[w];
    EACH_IN_SET(candidate, graph->words, removals[w])
    conclude_removal(writer, path, first, is_loop(argument->shape), candidate);
    if (step && is_loop(argument->shape))
        step_say(step, "The links close to a loop, in which every second candidate is true.");
    else if (step) {
        say_literal(writer, step->reason, "The links show that ", true_literal(source), " or ");
        say_literal(writer, step->reason, "", true_literal(last), ".");
    }
}

static void add_static(const Writer *writer, const Argument *argument, Step *step) {
    Path paths[DIGITS];
    size_t ends[DIGITS];
    int count = static_paths(&writer->search->links, argument, paths);
    if (argument->shape != CELL_CASES && argument->shape != HOUSE_CASES) {
        if (step) step->name = everyday_name(writer->graph, paths, is_loop(argument->shape));
        return add_alternating(writer, argument, paths, step);
    }
    for (int i = 0; i < count; i++) ends[i] = add_path(writer, &paths[i]);
    writer->proof->level--;
    say_cases(writer, add_conclusion(writer, argument->target, ends, count), argument);
}

// ---- Dynamic chains

static void add_argument(const Writer *writer, const Argument *argument, Step *step);

// A false literal that follows from a weak link gets its link when it is first needed.
static void need_false(const Writer *writer, const Branch *branch, int candidate) {
    bool *is_written = &writer->proof->written[writer->proof->level - 1][false_literal(candidate)];
    if (*is_written || branch->origins[false_literal(candidate)] == ABSENT) return;
    *is_written = true;
    add_weak_link(writer, candidate_of(branch->deductions[origin_of(branch, false_literal(candidate))].literal),
                  candidate);
}

// The search kept only the premises of an inner chain, so it is run again for the links.
static void add_inner_chain(const Writer *writer, const Branch *branch, int candidate, const Lemma *lemma) {
    ChainSearch *inner = writer->search->inner;
    recall_position(writer->search, branch, lemma);
    if (lemma->family == MULTIPLE_CHAINS) search_position(inner, ALTERNATING_CHAINS, ANY_RATING);
    search_position(inner, lemma->family, ANY_RATING);
    if (!set_has(inner->findings.has_argument, candidate)) { // Only a lack of memory makes the second run differ.
        writer->proof->links.has_failed = true;
        return;
    }
    const Argument *argument = &inner->findings.against[candidate];
    add_argument(&(Writer){writer->proof, inner, writer->graph, writer}, argument, NULL);
    if (says_true(argument->target)) add_weak_link(writer, candidate_of(argument->target), candidate);
}

static void add_deduction(const Writer *writer, const Branch *branch, const Deduction *deduction) {
    int candidate = candidate_of(deduction->literal), words = writer->graph->words;
    if (deduction == branch->deductions) add_assumption(writer, deduction->literal);
    else if (says_true(deduction->literal)) {
        EACH_IN_SET(member, words, members_of(writer->graph, deduction->cause)[w])
        if (member != candidate) need_false(writer, branch, member);
        add_strong_link(writer, candidate, deduction->cause);
    } else {
        const Lemma *lemma = lemma_of(writer->search, branch, deduction);
        EACH_IN_SET(premise, words, lemma->premises[w]) need_false(writer, branch, premise);
        if (lemma->family) add_inner_chain(writer, branch, candidate, lemma);
        else add_pattern_link(writer, candidate, lemma);
    }
    writer->proof->written[writer->proof->level - 1][deduction->literal] = true;
}

// Adds the proof of one literal, or of the two that contradict each other, and writes their links.
static void add_branch(const Writer *writer, const Branch *branch, const int *literals, int count, size_t *links) {
    SetWord needed[MOST_SET_WORDS] = {0};
    int words = writer->graph->words;
    memset(writer->proof->written[writer->proof->level - 1], 0, sizeof *writer->proof->written);
    for (int i = 0; i < count; i++)
        for (int w = 0; w < words; w++) needed[w] |= branch->ancestors[origin_of(branch, literals[i]) * words + w];
    for (int i = 0; i < branch->deduction_count; i++) {
        const Deduction *deduction = &branch->deductions[i];
        bool is_before_end = i <= origin_of(branch, literals[0]) || i <= origin_of(branch, literals[count - 1]);
        if (is_before_end && set_has(needed, candidate_of(deduction->literal)))
            add_deduction(writer, branch, deduction);
    }
    for (int i = 0; i < count; i++) {
        if (!says_true(literals[i])) need_false(writer, branch, candidate_of(literals[i]));
        links[i] = link_of(writer, literals[i]);
    }
}

static void add_dynamic(const Writer *writer, const Argument *argument) {
    Proof *proof = writer->proof;
    Ends ends = ends_of(writer->search, argument);
    size_t links[DIGITS];
    for (int i = 0, count = argument->shape == REFUTATION ? 2 : 1; i < ends.count; i += count)
        add_branch(writer, ends.branches[i], ends.literals + i, count, links + i);
    proof->level--;
    char *sentence = add_conclusion(writer, argument->target, links, ends.count);
    if (argument->shape == REFUTATION) say_refutation(writer, sentence, argument->source, candidate_of(*ends.literals));
    else say_cases(writer, sentence, argument);
}

// `step` is NULL for an inner chain.
static void add_argument(const Writer *writer, const Argument *argument, Step *step) {
    writer->proof->level++;
    if (is_dynamic(writer->search->family)) add_dynamic(writer, argument);
    else add_static(writer, argument, step);
}

// ---- The step

static void finish_links(const Proof *proof, Step *step) {
    lanedoku_link *links = proof->links.data;
    const size_t *premises = proof->premises.data;
    const char *sentence = proof->words.data;
    for (lanedoku_link *link = links; link < links + proof->link_count; link++) {
        link->premises = premises;
        link->reason = sentence;
        premises += link->premise_count;
        sentence += strlen(sentence) + 1;
        uint16_t digit = (uint16_t)(1U << (link->digit - 1));
        if (link->level == 1) step->pattern[link->cell] |= digit;
        if (link->level) continue;
        if (!*step->reason) step_say(step, "%s", link->reason);
        if (link->is_true) {
            step->cell = link->cell;
            step->digit = link->digit;
        } else {
            step->removed[link->cell] |= digit;
            step->removes_any = true;
        }
    }
    step->links = links;
    step->link_count = proof->link_count;
}

bool prove(Proof *proof, ChainSearch *search, const Argument *argument, Step *step) {
    Problem *problem = search->problem;
    proof->link_count = proof->premise_count = proof->words_size = 0;
    // The inner searches must find again what they found before, so nothing may stop them.
    problem->is_unstoppable = true;
    add_argument(&(Writer){proof, search, &problem->graph, NULL}, argument, step);
    problem->is_unstoppable = false;
    assert(!proof->level);
    if (proof_lacks_memory(proof)) return false;
    finish_links(proof, step);
    step->notation = write_eureka(&proof->notation, step->links, step->link_count);
    return step->notation;
}
