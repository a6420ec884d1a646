#include "io/bytes/splitter.h"

#include "io/fail.h"

enum {
    CUT_WINDOW = 4096, // A cut lies within this many bytes of where the piece's size puts it.
    GRID_ROWS = 9,
    // On Zen 3, copying is five times slower if the destination's offset in its page is 1 to 31 bytes above the
    // source's, and large malloc blocks start at offset 16. So a stream's text starts 64 bytes into its buffer, and a
    // file's text keeps its offset within a cache line.
    LEAD = 64
};

// Returns `from` if no line ends before `limit`. One byte past the limit may be read, if it comes before `end`.
static const char *after_line_end(const char *from, const char *limit, const char *end) {
    const char *c = from < limit ? find_line_end((Span){from, limit}) : limit;
    return c < limit ? c + 1 + (*c == '\r' && c + 1 < end && c[1] == '\n') : from;
}

// The place after the first empty line that follows nine others, or NULL.
static const char *after_grid(const char *from, const char *limit, const char *end) {
    int rows = 0;
    for (const char *line = after_line_end(from, limit, end), *next; (next = after_line_end(line, limit, end)) > line;
         line = next) {
        if (is_line_end(*line) && rows >= GRID_ROWS) return next;
        rows = is_line_end(*line) ? 0 : rows + 1;
    }
    return NULL;
}

// Small pieces are cut at the first line end, since a later cut could pass that of the next piece.
static const char *find_cut(const Splitter *splitter, const char *from, const char *end) {
    const char *limit = end - from > CUT_WINDOW ? from + CUT_WINDOW : end;
    const char *cut = splitter->piece_size > 2 * (size_t)CUT_WINDOW ? after_grid(from, limit, end) : NULL;
    return cut ? cut : after_line_end(from, limit, end);
}

Splitter splitter_start(Source *source, size_t piece_size) {
    // A small file may be one of the system's, whose stated size is not its real one.
    return (Splitter){source, piece_size, source->is_plain && source->size > CUT_WINDOW, source->start,
                      .end = source->size};
}

void splitter_free(Splitter *splitter) { buffer_free(&splitter->carried); }

// The bytes after the last line end, or 0 if that line is unusually long.
static size_t unfinished_size(Span text) {
    size_t size = 0;
    while (size < span_size(text) && size < CUT_WINDOW && !is_line_end(*(text.end - 1 - size))) size++;
    return size < CUT_WINDOW ? size : 0;
}

static Span after_lead(const Buffer *buffer) { return (Span){buffer->data + LEAD, buffer->data + buffer->size}; }

static void fill(Stream *stream, Buffer *buffer, size_t size) {
    for (size_t got = 1; got;) {
        size_t held = buffer->size - LEAD;
        bool needs_line = unfinished_size(after_lead(buffer)) == held;
        if (!needs_line && held >= size) break;
        size_t room = (held < size ? size - held : 0) + LEAST_ROOM;
        got = stream_read(stream, buffer_room(buffer, room), room, needs_line);
        buffer->size += got;
    }
}

Piece splitter_next(Splitter *splitter, size_t count, Buffer *buffer) {
    Stream *stream = splitter->source->text;
    buffer->size = 0;
    buffer_extend(buffer, LEAD);
    buffer_add(buffer, splitter->carried.data, splitter->carried.size);
    splitter->carried.size = 0;
    fill(stream, buffer, count * splitter->piece_size);
    Span all = after_lead(buffer);
    Piece piece = {all, stream_is_finished(stream), source_share_read(splitter->source), .error = NULL};
    if (piece.is_last) piece.error = stream->error;
    if (piece.is_last && !piece.error) return piece;
    piece.text.end -= unfinished_size(all);
    // Whole lines are held back only from a full piece. The next call does not wait while it has any.
    if (!piece.is_last && span_size(all) >= splitter->piece_size && splitter->piece_size > 2 * (size_t)CUT_WINDOW) {
        const char *cut = after_grid(all.end - CUT_WINDOW, all.end, all.end);
        if (cut) piece.text.end = cut;
    }
    buffer_add(&splitter->carried, piece.text.end, (size_t)(all.end - piece.text.end));
    return piece;
}

uint64_t splitter_count(const Splitter *splitter) {
    return splitter->end > splitter->start ? (uint64_t)(splitter->end - splitter->start - 1) / splitter->piece_size + 1
                                           : 1;
}

Piece splitter_piece(const Splitter *splitter, uint64_t index, size_t count, Buffer *buffer) {
    off_t from = splitter->start + (off_t)(index * splitter->piece_size),
          to = from + (off_t)(count * splitter->piece_size);
    off_t last = to + CUT_WINDOW + 1 < splitter->end ? to + CUT_WINDOW + 1 : splitter->end;
    size_t size = last > from ? (size_t)(last - from) : 0;
    buffer->size = 0;
    char *data = buffer_room(buffer, LEAD + size);
    data += ((uintptr_t)from - (uintptr_t)data) % LEAD;
    Piece piece = {{data, data}, to >= splitter->end, 1, source_read_at(splitter->source, data, size, from)};
    if (piece.error) return piece;
    if (index) piece.text.start = find_cut(splitter, data, data + size);
    piece.text.end = piece.is_last ? data + size : find_cut(splitter, data + (to - from), data + size);
    if (!piece.is_last) piece.share = (double)(to - splitter->start) / (double)(splitter->end - splitter->start);
    return piece;
}

off_t find_line_start(const Source *source, off_t offset) {
    if (offset <= source->start) return source->start;
    for (off_t at = offset - 1; at < source->size; at += CUT_WINDOW) {
        char bytes[CUT_WINDOW + 1];
        size_t size = source->size - at > CUT_WINDOW ? sizeof bytes : (size_t)(source->size - at);
        const char *error = source_read_at(source, bytes, size, at);
        if (error) fail("%s: %s", source->name, error);
        const char *next = after_line_end(bytes, bytes + (size > CUT_WINDOW ? CUT_WINDOW : size), bytes + size);
        if (next > bytes) return at + (next - bytes);
    }
    return source->size;
}
