// lanedoku-benchmarks [--peer=LIBRARY] [--limit=N] [--benchmark_...] [CORPUS...]
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>
#include <thread>
#include <vector>

#include "chores.h"

namespace {

constexpr size_t LEAST_PUZZLES = 16384, WHOLE_CORPUS = SIZE_MAX, SINGLE_CALLS = 0;
uint64_t limit = 2;

void report(benchmark::State &state, const Work &work) {
    auto puzzles = static_cast<double>(work.puzzles);
    state.counters["puzzles"] = benchmark::Counter(puzzles, benchmark::Counter::kIsRate);
    if (work.guesses) state.counters["guesses"] = static_cast<double>(work.guesses) / puzzles;
    if (work.lane_sweeps) state.counters["sweeps"] = static_cast<double>(work.lane_sweeps) / puzzles;
}

template <class Body> void add(const std::string &name, Body body) {
    benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

void add_solving(const std::string &name, const Corpus &corpus, const char *kernel, lanedoku_engine engine,
                 size_t batch, int threads) {
    add(name, [=](benchmark::State &state) {
        lanedoku_options *options = lanedoku_options_new();
        lanedoku_options_set_kernel(options, kernel);
        lanedoku_options_set_engine(options, engine);
        lanedoku_options_set_threads(options, threads);
        std::vector<char> solutions(corpus.count * corpus.stride);
        Work work{};
        while (state.KeepRunning())
            solve_corpus(options, &corpus, std::min(batch, corpus.count), limit, solutions.data(), &work);
        report(state, work);
        lanedoku_options_free(options);
    });
}

template <class Step> void add_step(const std::string &name, Step step) {
    add(name, [=](benchmark::State &state) {
        Work work{};
        while (state.KeepRunning()) work.puzzles += step();
        report(state, work);
    });
}

// The rate counts each lane as a puzzle.
void add_parts(const std::string &name, const Corpus &corpus, const Parts *parts) {
    const std::array<const char *, 4> names = {"transpose", "sweep", "pairs", "branch"};
    for (size_t part = 0; part < names.size(); part++)
        add(name + "/part/" + names[part] + "/" + parts->kernel, [=](benchmark::State &state) {
            void *prepared = parts->prepare(&corpus);
            Work work{};
            while (state.KeepRunning()) parts->run(prepared, static_cast<LaneStep>(part)), work.puzzles += parts->lanes;
            report(state, work);
            std::free(prepared);
        });
}

// A peer exports tdoku's entry point, or size_t peer_solve(const char *puzzle, size_t limit, char *solution).
size_t (*plain)(const char *, size_t, char *);
size_t (*tdoku)(const char *, size_t, unsigned, char *, size_t *);

bool load_peer(const char *path) {
    void *peer = dlopen(path, RTLD_NOW);
    if (!peer) return false;
    plain = reinterpret_cast<decltype(plain)>(dlsym(peer, "peer_solve"));
    if (!plain) tdoku = reinterpret_cast<decltype(tdoku)>(dlsym(peer, "TdokuSolverDpllTriadSimd"));
    return plain || tdoku;
}

size_t count_with_peer(const char *puzzle) {
    std::array<char, 82> solution{};
    size_t guesses = 0;
    return plain ? plain(puzzle, 2, solution.data()) : tdoku(puzzle, 2, 0, solution.data(), &guesses);
}

void add_peer(const std::string &name, const Corpus &corpus) {
    if (corpus.encoding == LANEDOKU_TEXT)
        add_step(name + "/near/peer", [=] { return search_near_with_peer(&corpus, count_with_peer); });
    add(name + "/peer", [=](benchmark::State &state) {
        size_t size = corpus.encoding == LANEDOKU_TEXT ? 82 : 730, most = limit ? limit : SIZE_MAX;
        std::vector<char> texts(corpus.count * size), solution(size);
        for (size_t i = 0; i < corpus.count; i++) corpus_text(&corpus, i, &texts[i * size]);
        Work work{};
        while (state.KeepRunning())
            for (size_t i = 0, guesses = 0; i < corpus.count; i++, work.puzzles++, work.guesses += guesses)
                plain ? plain(&texts[i * size], most, solution.data())
                      : tdoku(&texts[i * size], most, 0, solution.data(), &guesses);
        report(state, work);
    });
}

void add_corpus(const std::string &name, const Corpus &corpus) {
    for (size_t i = 0; const char *kernel = lanedoku_kernel_name(i); i++) {
        add_solving(name + "/lanes/" + kernel, corpus, kernel, LANEDOKU_ENGINE_LANES, WHOLE_CORPUS, 1);
        add_solving(name + "/masks/" + kernel, corpus, kernel, LANEDOKU_ENGINE_MASKS, WHOLE_CORPUS, 1);
        if (parts_of(kernel)) add_parts(name, corpus, parts_of(kernel));
    }
    if (corpus.encoding == LANEDOKU_TEXT)
        add_solving(name + "/single_calls", corpus, nullptr, LANEDOKU_ENGINE_AUTO, SINGLE_CALLS, 1);
    for (size_t batch : {1, 2, 4, 8, 16, 32, 64, 100, 200, 300, 500, 1000, 10000})
        add_solving(name + "/batch:" + std::to_string(batch), corpus, nullptr, LANEDOKU_ENGINE_AUTO, batch, 1);
    for (int cores = static_cast<int>(std::thread::hardware_concurrency()), threads = 1; threads < 2 * cores;
         threads *= 2)
        add_solving(name + "/threads:" + std::to_string(std::min(threads, cores)), corpus, nullptr,
                    LANEDOKU_ENGINE_AUTO, WHOLE_CORPUS, std::min(threads, cores));
    add_step(name + "/part/parse", [=] { return parse_corpus(&corpus); });
    add_step(name + "/part/format/line", [=] { return format_corpus(&corpus, 0); });
    add_step(name + "/part/format/csv", [=] { return format_corpus(&corpus, 1); });
    if (corpus.encoding != LANEDOKU_TEXT) return;
    add_step(name + "/canon", [=] { return run_chore(CHORE_CANON, &corpus); });
    add_step(name + "/dedupe", [=] { return run_chore(CHORE_DEDUPE, &corpus); });
    add_step(name + "/rate", [=] { return run_chore(CHORE_RATE, &corpus); });
    add_step(name + "/near", [=] { return run_chore(CHORE_NEAR, &corpus); });
}

} // namespace

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    benchmark::AddCustomContext("lanedoku_build_type", BUILD_TYPE); // the library's own warning is about itself
    std::vector<std::string> paths;

    for (const std::string &argument : std::vector<std::string>(argv + 1, argv + argc))
        if (argument.rfind("--limit=", 0) == 0) limit = std::strtoull(argument.c_str() + 8, nullptr, 10);
        else if (argument.rfind("--peer=", 0) != 0) paths.push_back(argument);
        else if (!load_peer(argument.c_str() + 7)) return std::fprintf(stderr, "%s\n", dlerror()), 2;
    if (paths.empty()) paths = {CORPORA_DIR "/easy.txt", CORPORA_DIR "/minimal.txt", CORPORA_DIR "/multiple.txt"};
    std::deque<Corpus> corpora;
    for (const std::string &path : paths) {
        corpora.push_back(corpus_load(path.c_str(), limit == 1 || limit == 2 ? LEAST_PUZZLES : 0));
        std::string name = path.substr(path.rfind('/') + 1);
        add_corpus(name, corpora.back());
        if (plain || tdoku) add_peer(name, corpora.back());
    }
    add_step("generate", [&] { return run_chore(CHORE_GENERATE, &corpora.front()); });
    if (plain || tdoku) add_step("generate/peer", [] { return generate_with_peer(count_with_peer); });
    add_step("queens", [] { return run_queens(0); });
    add_step("queens/textbook", [] { return run_queens(1); });
    size_t run = benchmark::RunSpecifiedBenchmarks();
    for (Corpus &corpus : corpora) corpus_free(&corpus);
    return run ? 0 : 2;
}
