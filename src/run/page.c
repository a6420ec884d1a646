#include "run/page.h"

#include "io/bytes/sink.h"

void page_save(const char *path, const char *page, Span json) {
    static const char marker[] = "PAGE_DATA";
    const char *at = strstr(page, marker);
    Buffer text = {0};
    buffer_add(&text, page, (size_t)(at - page));
    for (const char *c = json.start; c < json.end; c++)
        if (*c == '<') buffer_add_text(&text, "\\u003c");
        else buffer_add_char(&text, *c);
    buffer_add_text(&text, at + strlen(marker));
    sink_save(path, buffer_span(&text));
    buffer_free(&text);
}
