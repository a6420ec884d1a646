#include "text/rule_names.h"

#include "text/cells.h"
#include "text/names.h"

enum { LONGEST_NAME = 24 };

static Span without_joints(Span name, char copy[LONGEST_NAME]) {
    char *end = copy;
    if (span_size(name) > LONGEST_NAME) return span_of("");
    for (const char *c = name.start; c < name.end; c++)
        if (!is_one_of(*c, "_- ")) *end++ = *c;
    return (Span){copy, end};
}

// The rule's bit if a geometry can have it, or 0.
static unsigned house_rule_of(Span name) {
    static const struct {
        const char *name;
        unsigned rule;
    } known[] = {{"diagonal", LANEDOKU_RULE_X},         {"diagonal+", LANEDOKU_RULE_X},
                 {"diagonals", LANEDOKU_RULE_X},        {"antiknight", LANEDOKU_RULE_ANTI_KNIGHT},
                 {"antiking", LANEDOKU_RULE_ANTI_KING}, {"disjointgroups", LANEDOKU_RULE_DISJOINT},
                 {"windoku", LANEDOKU_RULE_WINDOKU}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (span_is(name, known[i].name)) return known[i].rule;
    return 0;
}

bool names_unknown_rule(const lanedoku_geometry *geometry, Span name, bool is_list_or_flag) {
    static const char *const plain[] = {"killercage",   "killercages",    "cages",           "thermometer",
                                        "thermometers", "thermo",         "thermos",         "arrows",
                                        "whispers",     "germanwhispers", "renban",          "kropki",
                                        "littlekiller", "littlekillers",  "littlekillersum", "regionsumline",
                                        "extraregion",  "sandwichsum",    "betweenline",     "quadruple",
                                        "xv",           "nonconsecutive", "inequalities",    NULL};
    static const char *const everyday[] = {"cage",     "killer", "arrow",       "difference", "ratio", "palindrome",
                                           "odd",      "even",   "minimum",     "maximum",    "clone", "negative",
                                           "sandwich", "dots",   "constraints", NULL};
    char copy[LONGEST_NAME];
    name = without_joints(name, copy);
    if (house_rule_of(name)) return !(geometry->rules & house_rule_of(name));
    if (span_is(name, "regions") || span_is(name, "jigsaw"))
        return !geometry->has_regions && !has_own_regions(geometry);
    return span_is_any(name, plain) || (is_list_or_flag && span_is_any(name, everyday));
}

bool is_switched_off(Span value) {
    value = trimmed_of(value, "[]{}\"' \t\r\n");
    return !span_size(value) || is_missing_word(value) ||
           span_is_any(value, (const char *const[]){"0", "0.0", "false", "no", NULL});
}

bool names_rule_list(Span name) {
    return span_is_any(name, (const char *const[]){"rule", "rules", "variant", "variants", NULL});
}

bool lists_unknown_rule(const lanedoku_geometry *geometry, Span value) {
    for (Span word; next_word(&value, "[]\"',;+\r\n", &word);)
        if (names_unknown_rule(geometry, trimmed(word), true)) return true;
    return false;
}

// ---- Entries

static bool is_in_name(char c) { return is_letter(c) || is_one_of(c, "_-"); }

bool next_entry(Span *rest, Entry *entry) {
    enum { LONGEST_VALUE = 256 };
    for (const char *at = rest->start; at < rest->end; at++) {
        if (*at != '<' && *at != ':' && *at != '=') continue;
        Span name = trimmed_of((Span){rest->start, at}, "\"' ");
        entry->is_tag = *at == '<';
        if (entry->is_tag)
            for (name.start = name.end = at + 1; name.end < rest->end && is_in_name(*name.end);) name.end++;
        else
            for (name.start = name.end; name.start > rest->start && is_in_name(name.start[-1]);) name.start--;
        // As in "today we look at arrows: they help".
        Span before = trimmed_of((Span){rest->start, name.start}, " ");
        if (*at == ':' && span_size(before) && before.end < name.start && is_letter(before.end[-1]))
            name.end = name.start;
        rest->start = entry->is_tag ? name.end : at + 1;
        Span value = span_start(*rest, LONGEST_VALUE);
        entry->name = name;
        entry->value = trimmed((Span){value.start, find_line_end(value)});
        if (span_size(name)) return true;
    }
    return false;
}

static Span first_value(Entry entry) {
    Span value = {entry.value.start, entry.value.start};
    while (value.end < entry.value.end && !is_one_of(*value.end, ",;)}]<")) value.end++;
    return trimmed(value);
}

// The value may stand in the lines below. A map of regions is read as one, or is damage of its own.
static bool states_unknown_rule(const lanedoku_geometry *geometry, Entry entry) {
    Span value = first_value(entry);
    if (span_is(entry.name, "regions") || span_is(entry.name, "jigsaw")) return false;
    if (entry.is_tag) return names_unknown_rule(geometry, entry.name, span_size(value) && is_letter(*value.start));
    bool is_off = span_size(entry.value) && is_switched_off(value) &&
                  (!starts_with(value, "[") || starts_with((Span){value.end, entry.value.end}, "]"));
    return !is_off && names_unknown_rule(geometry, entry.name, starts_with(value, "[") || span_is(value, "true"));
}

static bool lacks_puzzle(Entry entry) {
    if (name_of(entry.name) != NAME_PUZZLE) return false;
    if (entry.is_tag) return starts_with(entry.value, "/>") || starts_with(entry.value, "></");
    Span value = first_value(entry);
    return is_missing_word(value) || span_is(value, "\"\"") || span_is(value, "''");
}

bool find_faulty_entry(const lanedoku_geometry *geometry, Span text, Found *found) {
    for (Entry entry; next_entry(&text, &entry);) {
        if (lacks_puzzle(entry)) return found_damage(found, "a puzzle is missing: its field is empty");
        if (states_unknown_rule(geometry, entry))
            return found_damage(found, "'%.*s' is a rule that is not read", (int)span_size(entry.name),
                                entry.name.start);
    }
    return false;
}
