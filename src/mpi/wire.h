// The mpi folder holds lanedoku-mpi, in which rank 0 reads and writes, and sends chunks of work to the other ranks.
//
// This header sends chunks and their results. A message's tag is the serving thread's number within its rank.
#pragma once

#include "run/run.h"

typedef struct {
    int rank, tag;
} Peer;

// NULL tells the thread to stop.
void send_chunk(Peer peer, const Chunk *chunk);
// Returns false when told to stop. `name` holds the file's name.
bool receive_chunk(Peer peer, Chunk *chunk, Buffer *name);

// Sends the output so far, and empties it.
void send_output(Peer peer, Chunk *chunk, bool is_final);
// Adds to the chunk's output, and returns whether that was the last of it.
bool receive_output(Peer peer, Chunk *chunk);

// MPI would spin while it waits, on a core that has other work.
void await_message(Peer peer);
