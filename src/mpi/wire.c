// Each transfer is a fixed heading and then its parts. All ranks run one build, so structures travel as bytes.
#include "mpi/wire.h"

#include <mpi.h>

#include "platform/clock.h"

enum { CHUNK_PARTS = 9, FIRST_NAP = 20000, LONGEST_NAP = 1000000 }; // nanoseconds

void await_message(Peer peer) {
    for (long nap = FIRST_NAP;; nap += nap < LONGEST_NAP ? nap / 8 : 0) {
        int has_come;
        MPI_Iprobe(peer.rank, peer.tag, MPI_COMM_WORLD, &has_come, MPI_STATUS_IGNORE);
        if (has_come) return;
        sleep_nanoseconds(nap);
    }
}

// A chunk's parts stay far below the 2 GiB that an int can count.
static void put(Peer peer, const void *bytes, size_t size) {
    if (size) MPI_Send(bytes, (int)size, MPI_BYTE, peer.rank, peer.tag, MPI_COMM_WORLD);
}

static void get(Peer peer, void *bytes, size_t size) {
    if (size) MPI_Recv(bytes, (int)size, MPI_BYTE, peer.rank, peer.tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

typedef struct {
    uint64_t count, first_line, first_record; // a count of 0 means stop
    uint64_t sizes[CHUNK_PARTS];
} ChunkHeading;

void send_chunk(Peer peer, const Chunk *chunk) {
    if (!chunk) return put(peer, &(ChunkHeading){0}, sizeof(ChunkHeading));
    const Records *records = &chunk->records;
    const Span parts[CHUNK_PARTS] = {{records_slot(records, 0), records_slot(records, records->count)},
                                     buffer_span(&records->lines),
                                     buffer_span(&records->specials),
                                     buffer_span(&records->causes),
                                     buffer_span(&records->pencilmarks),
                                     buffer_span(&records->solutions),
                                     buffer_span(&records->symbols),
                                     buffer_span(&records->variants),
                                     {chunk->file, chunk->file + strlen(chunk->file) + 1}};
    ChunkHeading heading = {records->count, chunk_first_line(chunk), chunk->first_record, {0}};
    for (int i = 0; i < CHUNK_PARTS; i++) heading.sizes[i] = span_size(parts[i]);
    put(peer, &heading, sizeof heading);
    for (int i = 0; i < CHUNK_PARTS; i++) put(peer, parts[i].start, span_size(parts[i]));
}

bool receive_chunk(Peer peer, Chunk *chunk, Buffer *name) {
    Records *records = &chunk->records;
    Buffer *const parts[CHUNK_PARTS] = {&records->slots,   &records->lines,       &records->specials,
                                        &records->causes,  &records->pencilmarks, &records->solutions,
                                        &records->symbols, &records->variants,    name};
    ChunkHeading heading;
    await_message(peer);
    get(peer, &heading, sizeof heading);
    chunk_clear(chunk);
    name->size = 0;
    for (int i = 0; i < CHUNK_PARTS; i++) get(peer, buffer_extend(parts[i], heading.sizes[i]), heading.sizes[i]);
    records->geometry = chunk->settings->reading.geometry;
    records->count = heading.count;
    chunk->file = name->data;
    chunk->first_line = heading.first_line;
    chunk->first_record = heading.first_record;
    return heading.count;
}

typedef struct {
    uint64_t size, is_final;
    unsigned first_fields, last_fields;
    Totals totals;
} OutputHeading;

void send_output(Peer peer, Chunk *chunk, bool is_final) {
    Span output = chunk_output(chunk);
    put(peer, &(OutputHeading){span_size(output), is_final, chunk->first_fields, chunk->last_fields, chunk->totals},
        sizeof(OutputHeading));
    put(peer, output.start, span_size(output));
    chunk->output.size = 0;
}

bool receive_output(Peer peer, Chunk *chunk) {
    OutputHeading heading;
    await_message(peer);
    get(peer, &heading, sizeof heading);
    get(peer, buffer_extend(&chunk->output, heading.size), heading.size);
    if (!chunk->first_fields) chunk->first_fields = heading.first_fields;
    chunk->last_fields = heading.last_fields;
    chunk->totals = heading.totals;
    return heading.is_final;
}
