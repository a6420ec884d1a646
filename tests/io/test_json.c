#include "grid/random.h"
#include "io/json_writer.h"
#include "support/json_oracle.h"
#include "support/shell.h"

TestSuite(json, .init = shell_enter, .fini = shell_leave);

#ifdef HAVE_JANSSON
Test(json, the_scanner_agrees_with_jansson_on_damaged_documents) {
    static const char sound[] = "{\"a\": [1, -0.5e+3, 20E1, true, false, null, [], {}],\r\n\t\"b\\n\": {\"c\": "
                                "\"x\\u00e9\\u20ac\\ud83d\\ude00\\\"\\\\\\/ a longer string than sixteen\"}}";
    static const char alphabet[] = "{}[],:\"\\ \n\t01-+.eEu/t'#";
    Random random = {1};
    int valid = 0, rounds = 60000;
    for (int round = 0; round < rounds; round++) {
        char text[sizeof sound];
        size_t size = sizeof sound - 1;
        memcpy(text, sound, sizeof sound);
        for (int change = 0; change <= round % 3; change++) {
            size_t at = random_below(&random, (unsigned)size);
            if (random_below(&random, 2)) text[at] = alphabet[random_below(&random, sizeof alphabet - 1)];
            else memmove(text + at, text + at + 1, size-- - at);
        }
        bool is_valid;
        if (!scanner_agrees_with_jansson(text, size, &is_valid)) cr_assert_fail("%s", text);
        valid += is_valid;
    }
    cr_expect(valid > rounds / 10 && valid < rounds / 2, "%d", valid);
}
#endif

Test(json, the_writer_places_commas_and_escapes_text) {
    Buffer out = {0};
    json_begin_object(&out, NULL);
    json_add_string(&out, "a", "[\"\n{");
    json_begin_array(&out, "b");
    json_add_real(&out, NULL, "%g", __builtin_nan(""));
    json_add_count(&out, NULL, 7);
    json_end_array(&out);
    json_end_line(&out);
    buffer_add_char(&out, 0);
    cr_expect_str_eq(out.data, "{\"a\":\"[\\u0022\\u000a{\",\"b\":[null,7]}\n");
    buffer_free(&out);
}

// 900,000 puzzles pass the size up to which a document is held whole.
#define PUZZLES "yes \"\\\"$P\\\",\" | head -n 900000;"

Test(json, a_document_may_have_any_size) {
    expect("{ echo '{\"easy\":[';" PUZZLES
           "echo \"\\\"$NONE\\\"], \\\"hard\\\": [\\\"$TWO\\\"]}\"; } >in; lanedoku count -t 3 in | uniq -c | xargs;"
           "tr -d '\\n' <in | lanedoku count | uniq -c | xargs; true",
           0, "900000 1 1 0 1 2\n900000 1 1 0 1 2\n", NULL);
    expect("head -c -1000 in | lanedoku count >/dev/null", 2, "", "bad JSON");
    expect("sed \"1s/{/{\\\"puzzle\\\":\\\"$P\\\",/\" in | lanedoku count", 0, "1\n", NULL);
    expect("lanedoku count --column hard in", 0, "2\n", NULL);
}
