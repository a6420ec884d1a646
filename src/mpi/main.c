// Rank 0 runs the command as lanedoku does, with one more thread for each thread of the other ranks. Such a thread
// takes chunks like any other, but sends them to its twin for the work. So chunks go out on demand, and come back in
// order.
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "mpi/wire.h"
#include "platform/threads.h"

// The other ranks start only once rank 0 has accepted the command line, so that it alone prints help and errors.
typedef struct {
    uint64_t has_work, seed;
} Orders;

static Orders orders;
static Buffer peers;
static bool has_started_ranks;
static pthread_t main_thread;

static int count_ranks(void) {
    int ranks;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    return ranks;
}

static void send_orders(void) {
    for (int rank = 1; rank < count_ranks(); rank++)
        MPI_Send(&orders, sizeof orders, MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

static int start_ranks(void) {
    orders.has_work = true;
    send_orders();
    for (int rank = 1, threads; rank < count_ranks(); rank++) {
        MPI_Recv(&threads, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int tag = 0; tag < threads; tag++) buffer_add(&peers, &(Peer){rank, tag}, sizeof(Peer));
    }
    has_started_ranks = true;
    return (int)(peers.size / sizeof(Peer));
}

static void stop_ranks(void) {
    if (!orders.has_work) send_orders();
    for (size_t i = 0; i < peers.size / sizeof(Peer); i++) send_chunk(((const Peer *)peers.data)[i], NULL);
    buffer_free(&peers);
}

// A rank that just exits makes the launcher kill the others, and report that in place of the status.
static void end_job(void) {
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    fail_stand_down();
    if (rank || threads_running() > 1 || !pthread_equal(pthread_self(), main_thread) ||
        orders.has_work != has_started_ranks)
        MPI_Abort(MPI_COMM_WORLD, STATUS_TROUBLE);
    stop_ranks();
    MPI_Finalize();
}

static void work_remotely(int thread, Chunk *chunk) {
    Peer peer = ((const Peer *)peers.data)[thread];
    send_chunk(peer, chunk);
    while (!receive_output(peer, chunk)) chunk_flush(chunk, NULL);
}

static void use_servers(const Settings *settings, Job *job) {
    (void)settings;
    job->extra_threads = start_ranks();
    job->extra_work = work_remotely;
}

// ---- The other ranks

static Peer own_twin(void) { return (Peer){0, thread_number()}; }

static bool never_has_turn(const Chunk *chunk) {
    (void)chunk;
    return false;
}

static void send_part(Chunk *chunk, Worker *worker) {
    (void)worker;
    send_output(own_twin(), chunk, false);
}

static uint64_t no_lines_before(const Chunk *chunk) {
    (void)chunk;
    return 0;
}

// A server's workers show no progress.
static const ChunkHost SERVER = {.has_turn = never_has_turn, .write_out = send_part, .lines_before = no_lines_before};

static void serve_chunks(const Settings *settings, const Job *job, Team *team) {
    Worker worker;
    worker_init(&worker, team, &settings->engine);
    Chunk chunk = {settings, job->context, .host = &SERVER};
    Buffer name = {0};
    while (receive_chunk(own_twin(), &chunk, &name)) {
        worker.effort.guesses = 0;
        job->work(settings, &chunk, &worker);
        chunk.totals.guesses += worker.effort.guesses;
        send_output(own_twin(), &chunk, true);
    }
    chunk_free(&chunk);
    buffer_free(&name);
    worker_free(&worker);
}

static void serve(const Settings *settings, Job *job) {
    Team team = TEAM_INITIALIZER;
    int threads = job->uses_one_thread ? 1 : options_threads(&settings->engine);
#pragma omp parallel num_threads(threads) if (threads > 1)
    {
#pragma omp master
        MPI_Send(&(int){threads_running()}, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        serve_chunks(settings, job, &team);
    }
    fail_stand_down();
    MPI_Finalize();
    exit(STATUS_OK);
}

// Under another MPI's launcher every process would be a rank 0, and each would do all the work.
static void check_launcher(void) {
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0] && count_ranks() == 1; i++) {
        const char *size = getenv(sizes[i]);
        if (size && strtol(size, NULL, 10) > 1)
            fail("%s is %s, but MPI sees one rank; start it with the launcher of the MPI that it was built with",
                 sizes[i], size);
    }
}

int main(int argc, char **argv) {
    main_thread = pthread_self();
    int support, rank, status = STATUS_OK;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (support < MPI_THREAD_MULTIPLE) fail("this MPI lacks MPI_THREAD_MULTIPLE");
    check_launcher();
    fail_ends_with(end_job);
    orders.seed = fresh_seed() | 1;
    if (rank) {
        await_message((Peer){0, 0});
        MPI_Recv(&orders, sizeof orders, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    Program program = PROGRAM;
    program.distribution = &(Distribution){rank != 0, rank ? serve : use_servers};
    program.seed = orders.seed;
    if (!rank || orders.has_work) status = program_run(&program, argc, argv);
    if (!rank) stop_ranks();
    MPI_Finalize();
    return status;
}
